#include "ide/draft.h"

#include <algorithm>

#include "base/codes.h"
#include "base/fuel.h"
#include "ide/matching.h"
#include "ide/scan_code.h"

namespace codex::ide {
namespace {

using syntax::Node;

/// What an unfinished line most often lacks.
constexpr std::string_view kEndings[] = {"",        " in 0",    " -> 0", " = 0", " then 0 else 0",
                                         " else 0", " Nothing", " end"};

/// Over all the attempts at one item, which bounds the time that a huge one takes.
constexpr size_t kMostBytesParsed = 256 << 10;
constexpr size_t kLongestItem = 32 << 10;

/// The brackets that the text leaves open, closed.
std::string closers_of(std::string_view text) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  std::string open;
  scan_code(text, [&](size_t at) {
    const char byte = text[at];
    if (const size_t kind = kOpeners.find(byte); kind != std::string_view::npos)
      open.push_back(kClosers[kind]);
    if (kClosers.find(byte) == std::string_view::npos) return;
    if (const size_t closed = open.rfind(byte); closed != std::string::npos) open.erase(closed, 1);
  });
  return {open.rbegin(), open.rend()};
}

/// The cursor may be past the item's last word, if it is deeper than a new item would start.
const syntax::PlacedItem* item_being_typed(const syntax::ParsedFile& file, const Typing& typing) {
  const auto after = std::partition_point(
      file.items.begin(), file.items.end(),
      [&](const syntax::PlacedItem& placed) { return placed.offset <= typing.word.begin; });
  if (after == file.items.begin()) return nullptr;
  const syntax::PlacedItem& placed = *(after - 1);
  return typing.word.begin <= placed.span().end || typing.line_before.size() > 2 ? &placed : nullptr;
}

Node node_named(const syntax::Item& item, Name name) {
  for (syntax::NodeId id = 1; id < item.nodes.size(); ++id) {
    // An effect's label is dotted.
    if (item.nodes[id].name.text().ends_with(name.text())) return item.node(id);
  }
  return {};
}

}  // namespace

Typing::Typing(const SourceText& source, uint32_t offset) : word{offset, offset} {
  const std::string& text = source.text();
  while (word.begin > 0 && is_name_byte(text[word.begin - 1])) --word.begin;
  while (word.begin < offset && text[word.begin] == '-') ++word.begin;
  while (word.end < text.size() && is_name_byte(text[word.end]) && text.compare(word.end, 2, "->") != 0)
    ++word.end;
  typed = source.slice({word.begin, offset});
  line_before = source.slice({source.line_span(source.line_of(offset)).begin, word.begin});
}

bool Typing::is_in_prose() const { return line_before == " " || line_before.find_first_not_of(' ') == 1; }

bool Typing::is_in_text() const {
  return scan_code(line_before, [](size_t) {});
}

std::unique_ptr<Draft> draft_at(const units::Unit& unit, FileId file, const Typing& typing) {
  const syntax::ParsedFile& parsed = *unit.file(file);
  const syntax::PlacedItem* placed = item_being_typed(parsed, typing);
  if (placed == nullptr) return nullptr;
  const SourceText& source = *parsed.source;
  const uint32_t end = std::max(placed->span().end, typing.word.end);
  if (end - placed->offset > kLongestItem) return nullptr;
  const uint32_t line_end = std::min(source.line_span(source.line_of(typing.word.end)).end, end);
  const std::string before(source.slice({placed->offset, typing.word.begin}));
  const std::string line_rest(source.slice({typing.word.end, line_end}));
  const std::string rest(source.slice({line_end, end}));
  const std::string closers = closers_of(before + line_rest + rest);

  std::shared_ptr<const syntax::Item> best;
  Node hole;
  size_t bytes_parsed = 0;
  const auto attempt = [&](Name stand_in, const std::string& line) {
    if (bytes_parsed > kMostBytesParsed) return false;
    throw_if_cancelled();
    auto item = syntax::parse_item(before + stand_in.text() + line + rest);
    bytes_parsed += item->text.size();
    const Node found = node_named(*item, stand_in);
    if (!found || (best && has_errors(item->diagnostics))) return false;
    best = std::move(item);
    hole = found;
    return !has_errors(best->diagnostics);
  };
  const auto mend = [&](Name stand_in) {
    return std::any_of(std::begin(kEndings), std::end(kEndings), [&](std::string_view ending) {
      const std::string more(ending);
      const bool is_closed = line_rest.empty() && closers.empty();
      return attempt(stand_in, line_rest + closers + more) ||
             (!is_closed && !more.empty() && attempt(stand_in, more + line_rest + closers));
    });
  };
  if (!mend(Name::of("being-typed"))) mend(Name::of("Being-typed"));
  if (!best) return nullptr;
  return std::make_unique<Draft>(
      Draft{placed->id, check::check_draft(unit, placed->id, best), Tree(*best), hole});
}

}  // namespace codex::ide
