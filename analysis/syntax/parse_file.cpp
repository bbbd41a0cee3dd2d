#include <algorithm>
#include <unordered_map>

#include "base/fuel.h"
#include "base/threads.h"
#include "syntax/lines.h"
#include "syntax/parsed_file.h"
#include "syntax/splitter.h"

namespace codex::syntax {
namespace {

constexpr db::Query kParseFile("parse-file");
constexpr db::Query kParseItem("parse-item");

/// How many bytes at each end two versions of a text are known to share.
struct Unchanged {
  uint32_t before = 0;
  uint32_t after = 0;
};

Unchanged unchanged_since(const SourceText& old, const SourceText& now) {
  const auto& changes = now.changes();
  const auto first = std::find_if(changes.begin(), changes.end(), [&](const SourceText::Change& change) {
    return change.from_version == old.version();
  });
  if (first == changes.end()) return {};
  auto size = static_cast<uint32_t>(old.text().size());
  Unchanged same{size, size};
  for (auto change = first; change != changes.end(); ++change) {
    same.before = std::min(same.before, change->replaced.begin);
    same.after = std::min(same.after, size - change->replaced.end);
    size += change->inserted - change->replaced.size();
  }
  return same;
}

DefKind kind_of(Node root) {
  switch (root.kind()) {
    case Kind::Definition: return DefKind::Value;
    case Kind::RecordType:
    case Kind::SumType:
    case Kind::UnitType:
    case Kind::UnitFamily: return DefKind::Type;
    case Kind::Effect: return DefKind::Effect;
    case Kind::Class: return DefKind::Class;
    case Kind::Instance: return DefKind::Instance;
    default: return DefKind::Other;
  }
}

/// Quoted items come after the file's own, in `positions` too.
void assign_ids(ParsedFile& parsed) {
  auto positions = std::make_shared<std::unordered_map<DefId, uint32_t>>(parsed.items.size());
  std::unordered_map<DefId, uint32_t> repeats;
  Name chapter;
  for (std::vector<PlacedItem>* items : {&parsed.items, &parsed.quoted_items}) {
    for (PlacedItem& placed : *items) {
      const Node root = placed.item->root();
      if (root.is(Kind::Chapter)) chapter = root.name();
      DefKey key{parsed.file, chapter, root.name(), kind_of(root)};
      placed.id = DefId::of(key);
      if (positions->contains(placed.id)) {
        key.ordinal = ++repeats[placed.id];
        placed.id = DefId::of(key);
      }
      positions->emplace(placed.id, positions->size());
    }
  }
  parsed.positions = std::move(positions);
}

void parse_quoted_works(ParsedFile& parsed) {
  const std::string_view text = parsed.source->text();
  Splitter splitter(text, line_from(text, parsed.quoted_works.begin).next);
  while (const std::optional<Span> span = splitter.next()) {
    if (slice(text, *span).starts_with("WORK ")) continue;
    parsed.quoted_items.push_back({{}, span->begin, parse_item(std::string(slice(text, *span)))});
  }
}

void sum_up_items(ParsedFile& parsed) {
  for (const PlacedItem& placed : parsed.items) {
    parsed.interface = mix(parsed.interface, placed.id.index, placed.interface);
    parsed.code = mix(parsed.code, placed.id.index, placed.text);
    parsed.has_diagnostics |= placed.has_diagnostics;
  }
}

/// Makes a ParsedFile from the one before it, splitting only around what changed.
class Reparse {
 public:
  Reparse(const ParsedFile& old, std::shared_ptr<const SourceText> source)
      : old_(old), same_(unchanged_since(*old.source, *source)), text_(source->text()) {
    shift_ = static_cast<uint32_t>(text_.size() - old.source->text().size());
    parsed_.file = old.file;
    parsed_.source = std::move(source);
  }

  ParsedFile run(db::Memos& memos) && {
    split();
    parse_new_items(memos);
    const size_t fresh_end = parsed_.items.size();
    for (size_t index = old_end_; index < old_.items.size(); ++index) {
      parsed_.items.push_back(old_.items[index]);
      parsed_.items.back().offset += shift_;
    }
    if (parsed_.quoted_works.size() > 0) parse_quoted_works(parsed_);
    const bool has_quoted_items = !parsed_.quoted_items.empty() || !old_.quoted_items.empty();
    if (fresh_end != old_end_ || has_quoted_items || !reuse_ids()) assign_ids(parsed_);
    sum_up_items(parsed_);
    return std::move(parsed_);
  }

 private:
  size_t old_items_before(uint32_t offset) const {
    const auto found = std::partition_point(old_.items.begin(), old_.items.end(),
                                            [&](const PlacedItem& placed) { return placed.offset < offset; });
    return static_cast<size_t>(found - old_.items.begin());
  }

  // From the last item that starts above the change, until one starts where an old one did below it.
  void split() {
    const size_t above = old_items_before(line_around(text_, same_.before).begin);
    kept_ = above > 0 ? above - 1 : 0;
    old_end_ = old_.items.size();
    const uint32_t from = above > 0 ? old_.items[kept_].offset : 0;
    uint32_t old_resume = UINT32_MAX;
    Splitter splitter(text_, from);
    while (const std::optional<Span> span = splitter.next()) {
      if (spans_.size() % 1024 == 0) throw_if_cancelled();
      if (span->begin >= text_.size() - same_.after) {
        const size_t index = old_items_before(span->begin - shift_);
        if (index < old_.items.size() && old_.items[index].offset == span->begin - shift_) {
          old_end_ = index;
          old_resume = old_.items[index].offset;
          break;
        }
      }
      spans_.push_back(*span);
    }
    const bool resumed = old_end_ < old_.items.size();
    parsed_.quoted_works =
        resumed && old_.quoted_works.size() > 0 ? old_.quoted_works.shifted(shift_) : splitter.quoted_works();
    for (const Span line : old_.indented_prose) {
      if (line.begin < from) parsed_.indented_prose.push_back(line);
    }
    for (const Span line : splitter.indented_prose()) parsed_.indented_prose.push_back(line);
    for (const Span line : old_.indented_prose) {
      if (line.begin > old_resume) parsed_.indented_prose.push_back(line.shifted(shift_));
    }
  }

  void parse_new_items(db::Memos& memos) {
    std::unordered_map<std::string_view, const PlacedItem*> known(old_end_ - kept_);
    for (size_t index = kept_; index < old_end_; ++index)
      known.emplace(old_.items[index].item->text, &old_.items[index]);
    parsed_.items.reserve(kept_ + spans_.size() + old_.items.size() - old_end_);
    parsed_.items.assign(old_.items.begin(), old_.items.begin() + static_cast<ptrdiff_t>(kept_));
    parsed_.items.resize(kept_ + spans_.size());
    parallel_for(spans_.size(), [&](size_t index) {
      const std::string_view text = slice(text_, spans_[index]);
      const auto found = known.empty() ? known.end() : known.find(text);
      if (found == known.end()) memos.count_run(kParseItem);
      parsed_.items[kept_ + index] = {
          {},
          spans_[index].begin,
          found != known.end() ? found->second->item : parse_item(std::string(text))};
    });
  }

  bool reuse_ids() {
    for (size_t index = kept_; index < old_end_; ++index) {
      const Node before = old_.items[index].item->root();
      const Node now = parsed_.items[index].item->root();
      if (before.kind() != now.kind() || before.name() != now.name()) return false;
      parsed_.items[index].id = old_.items[index].id;
    }
    parsed_.positions = old_.positions;
    return true;
  }

  const ParsedFile& old_;
  Unchanged same_;
  std::string_view text_;
  uint32_t shift_ = 0;  ///< Modulo 2^32.
  /// `spans_` take the place of the old items from `kept_` up to `old_end_`.
  size_t kept_ = 0;
  size_t old_end_ = 0;
  std::vector<Span> spans_;
  ParsedFile parsed_;
};

}  // namespace

ParsedFile ParsedFile::with_items(std::vector<PlacedItem> replacement) const {
  auto places = std::make_shared<std::unordered_map<DefId, uint32_t>>(replacement.size());
  for (const PlacedItem& placed : replacement) places->emplace(placed.id, places->size());
  ParsedFile copy{.file = file,
                  .source = source,
                  .items = std::move(replacement),
                  .quoted_works = quoted_works,
                  .indented_prose = indented_prose,
                  .positions = std::move(places)};
  sum_up_items(copy);
  return copy;
}

std::shared_ptr<const ParsedFile> parse_file(const db::Snapshot& snapshot, FileId file) {
  db::Memos& memos = snapshot.memos();
  auto source = snapshot.text(file);
  return memos.get<ParsedFile>(kParseFile, file.index, source->version(), [&] {
    auto old = memos.latest<ParsedFile>(kParseFile, file.index).value;
    if (!old) old = std::make_shared<ParsedFile>(ParsedFile{file, SourceText::from_bytes({})});
    return Reparse(*old, source).run(memos);
  });
}

}  // namespace codex::syntax
