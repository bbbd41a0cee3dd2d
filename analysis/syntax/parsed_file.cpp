#include "syntax/parsed_file.h"

#include <algorithm>
#include <span>

#include "base/codes.h"
#include "base/format.h"
#include "syntax/lines.h"

namespace codex::syntax {
namespace {

const PlacedItem* last_before(const std::vector<PlacedItem>& items, uint32_t offset) {
  const auto after = std::partition_point(items.begin(), items.end(),
                                          [&](const PlacedItem& placed) { return placed.offset < offset; });
  return after == items.begin() ? nullptr : &*std::prev(after);
}

}  // namespace

const PlacedItem* ParsedFile::find(DefId id) const {
  const auto found = positions->find(id);
  if (found == positions->end()) return nullptr;
  return found->second < items.size() ? &items[found->second] : &quoted_items[found->second - items.size()];
}

const PlacedItem* ParsedFile::item_at(uint32_t offset) const {
  const PlacedItem* placed = last_before(items, offset + 1);
  // A cursor in the blanks that end an item's last line is still typing that item.
  return placed != nullptr && offset < line_from(source->text(), placed->span().end).next ? placed : nullptr;
}

std::string ParsedFile::prose_above(const PlacedItem& placed) const {
  const std::string_view text = source->text();
  const PlacedItem* previous = last_before(
      placed.offset < quoted_works.begin || quoted_items.empty() ? items : quoted_items, placed.offset);
  // Under the chapter's header, earlier paragraphs are about the whole chapter.
  const bool last_paragraph_only = previous == nullptr || previous->item->root().is(Kind::Chapter) ||
                                   previous->item->root().is(Kind::Cites);
  std::string prose;
  bool after_blank = false;
  for (uint32_t at = previous != nullptr ? line_from(text, previous->span().end).next : 0;
       at < placed.offset;) {
    const Line line = line_from(text, at);
    at = line.next;
    if (line.is_empty()) {
      after_blank = true;
    } else if (line.is_prose() || !prose.empty()) {
      if (after_blank && last_paragraph_only) prose.clear();
      if (!prose.empty()) prose += after_blank ? "\n\n" : "\n";
      prose += slice(text, {std::min(line.begin + 1, line.content.begin), line.content.end});
      after_blank = false;
    }
  }
  return prose;
}

Diagnostics ParsedFile::diagnostics() const {
  if (source->fault() != SourceText::Fault::None) {
    const Code code = source->fault() == SourceText::Fault::NotUtf8    ? Code::NotUtf8
                      : source->fault() == SourceText::Fault::TooLarge ? Code::LimitPassed
                                                                       : Code::UnreadableFile;
    const std::string_view path = file.path();
    return {{code, Site::at(file, {}),
             fmt::format("`{}` {}", path.substr(path.rfind('/') + 1), source->cause())}};
  }
  Diagnostics all;
  for (const PlacedItem& placed : std::span(items).first(has_diagnostics ? items.size() : 0)) {
    if (!placed.has_diagnostics) continue;
    for (Diagnostic diagnostic : placed.item->diagnostics) {
      diagnostic.site = Site::in(placed.id, diagnostic.site.span);
      for (Fix& fix : diagnostic.fixes) {
        for (Edit& edit : fix.edits) edit.site = Site::in(placed.id, edit.site.span);
      }
      all.push_back(std::move(diagnostic));
    }
  }
  for (const Span line : indented_prose) {
    const Span indent{line_around(source->text(), line.begin).begin, line.begin};
    all.push_back({Code::IndentedProse,
                   Site::at(file, line),
                   "Only column 2 is prose, so Cobblestone reads this line as code",
                   {},
                   {{"Start it at column 2", {{Site::at(file, indent), " "}}}}});
  }
  return all;
}

std::optional<Location> locate(const db::Snapshot& snapshot, const Site& site) {
  if (!site.item) return Location{site.file, site.span};
  const auto parsed = parse_file(snapshot, site.item.file());
  const PlacedItem* placed = parsed->find(site.item);
  if (placed == nullptr) return std::nullopt;
  return Location{parsed->file, site.span.shifted(placed->offset)};
}

}  // namespace codex::syntax
