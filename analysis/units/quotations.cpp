#include "units/quotations.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/codes.h"
#include "base/format.h"
#include "units/rows.h"

namespace codex::units {
namespace {

using syntax::Kind;
using syntax::Node;

struct Work {
  std::string_view signer;
  std::string_view signature;
  Span text;
};

/// By digest. Each follows a line `WORK digest author time signer signature lines`.
std::unordered_map<std::string_view, Work> read_works(const syntax::ParsedFile& file) {
  std::unordered_map<std::string_view, Work> works;
  const SourceText& source = *file.source;
  if (file.quoted_works.size() == 0) return works;
  for (uint32_t line = source.line_of(file.quoted_works.begin); line < source.line_count(); ++line) {
    const std::vector<std::string_view> words = split(source.slice(source.line_span(line)), ' ');
    if (words.size() < 3 || words[0] != "WORK") continue;
    uint32_t count = 0;
    std::from_chars(words.back().data(), words.back().data() + words.back().size(), count);
    const uint32_t begin = source.line_span(line).end;
    line += std::min(count, source.line_count() - 1 - line);
    const bool is_signed = words.size() == 7;
    works.emplace(
        words[1],
        Work{is_signed ? words[4] : "", is_signed ? words[5] : "", {begin, source.line_span(line).end}});
  }
  return works;
}

struct Trust {
  std::optional<int64_t> floor;
  std::unordered_map<std::string_view, int64_t> scores;
};

Trust read_trust(const syntax::ParsedFile& file) {
  Trust trust;
  for (const syntax::PlacedItem& placed : file.items) {
    const Node root = placed.item->root();
    if (!root.is(Kind::Trusting) || !root.last().is(Kind::Integer)) continue;
    if (root[0].is(Kind::Text)) {
      trust.scores[root[0].text()] = root.last().integer();
    } else {
      trust.floor = root.last().integer();
    }
  }
  return trust;
}

std::optional<std::pair<Code, std::string>> objection(const Work* work, const Trust& trust) {
  if (!trust.floor)
    return {{Code::QuotationNoFloor, "needs a line `trusting above N`, to say how much trust is enough"}};
  if (work == nullptr) {
    return {{Code::QuotationMissing,
             "is not among the works after `%%QUOTED-WORKS%%`, and no store or peer is asked"}};
  }
  if (work->signature.size() <= 1) return {{Code::QuotationUnsigned, "carries no signature"}};
  const auto score = trust.scores.find(work->signer);
  if (score == trust.scores.end()) {
    return {{Code::QuotationUnknownSigner,
             fmt::format("is signed by `{}`, whom no `trusting` line names", work->signer)}};
  }
  if (score->second >= *trust.floor) return std::nullopt;
  return {{Code::QuotationUntrusted, fmt::format("has a signer whose score is {}, below the {} required",
                                                 score->second, *trust.floor)}};
}

}  // namespace

Quotations admit_quotations(const syntax::ParsedFile& file) {
  Quotations quotations;
  const auto works = read_works(file);
  const Trust trust = read_trust(file);
  for (const syntax::PlacedItem& placed : file.items) {
    const Node root = placed.item->root();
    if (!root.is(Kind::Quotes) || !root[0].is(Kind::Text)) continue;
    const std::string_view digest = root[0].text();
    const auto found = works.find(digest.substr(digest.find(':') + 1));
    if (const auto refused = objection(found == works.end() ? nullptr : &found->second, trust)) {
      quotations.problems.push_back({refused->first,
                                     {.name = {}, .item = placed.id},
                                     fmt::format("The quotation `{}` {}", root.name(), refused->second)});
    } else {
      quotations.works.push_back(found->second.text);
    }
  }
  return quotations;
}

}  // namespace codex::units
