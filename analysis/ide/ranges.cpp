#include "ide/ranges.h"

#include <algorithm>

#include "ide/outline.h"
#include "ide/tree.h"

namespace codex::ide {
namespace {

using syntax::Kind;

bool is_block(Kind kind) {
  constexpr Kind kBlocks[] = {Kind::Act,  Kind::When,      Kind::Arm,       Kind::Record,
                              Kind::List, Kind::Handle,    Kind::Binding,   Kind::Lambda,
                              Kind::Try,  Kind::Induction, Kind::Definition};
  return std::find(std::begin(kBlocks), std::end(kBlocks), kind) != std::end(kBlocks);
}

bool is_title(const Heading& heading) {
  return heading.kind == NameKind::Chapter || heading.kind == NameKind::Section;
}

}  // namespace

std::vector<Span> prose_lines(const SourceText& source, Span within) {
  std::vector<Span> lines;
  for (uint32_t line = source.line_of(within.begin); line <= source.line_of(within.end); ++line) {
    const Span span = source.line_span(line);
    if (source.slice(span).find_first_not_of(' ') == 1) lines.push_back({span.begin + 1, span.end});
  }
  return lines;
}

std::vector<Fold> folds(const db::Snapshot& snapshot, FileId file) {
  const auto parsed = syntax::parse_file(snapshot, file);
  const SourceText& source = *parsed->source;
  std::vector<Fold> found;
  const auto add = [&](Span span, Fold::Kind kind) {
    const Fold fold{source.line_of(span.begin), source.line_of(span.end), kind};
    const bool is_run = kind == Fold::Kind::Prose || kind == Fold::Kind::Cites;
    if (is_run && !found.empty() && found.back().kind == kind &&
        found.back().last_line + 1 == fold.first_line) {
      found.back().last_line = fold.last_line;
    } else {
      found.push_back(fold);
    }
  };
  for (const Heading& top : outline(snapshot, file)) {
    if (is_title(top)) add(top.span, Fold::Kind::Region);
    for (const Heading& child : top.children) {
      if (is_title(child)) add(child.span, Fold::Kind::Region);
    }
  }
  for (const syntax::PlacedItem& placed : parsed->items) {
    add(placed.span(), placed.item->root().is(Kind::Cites) ? Fold::Kind::Cites : Fold::Kind::Code);
    for (const syntax::NodeData& node : placed.item->nodes) {
      if (is_block(node.kind)) add(node.span.shifted(placed.offset), Fold::Kind::Code);
    }
  }
  for (const Span line : prose_lines(source, {0, static_cast<uint32_t>(source.text().size())}))
    add(line, Fold::Kind::Prose);

  std::erase_if(found, [](const Fold& fold) { return fold.first_line == fold.last_line; });
  std::stable_sort(found.begin(), found.end(), [](const Fold& a, const Fold& b) {
    return a.first_line != b.first_line ? a.first_line < b.first_line : a.last_line > b.last_line;
  });
  found.erase(std::unique(found.begin(), found.end(),
                          [](const Fold& a, const Fold& b) { return a.first_line == b.first_line; }),
              found.end());
  return found;
}

std::vector<Span> selections(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const auto parsed = syntax::parse_file(snapshot, file);
  std::vector<Span> spans;
  const auto widen = [&](Span span) {
    if (span.touches(offset) && (spans.empty() || (span != spans.back() && span.contains(spans.back()))))
      spans.push_back(span);
  };
  if (const syntax::PlacedItem* placed = parsed->item_at(offset)) {
    const Tree tree(*placed->item);
    syntax::Node node = tree.node_at(offset - placed->offset);
    if (node.name()) widen(node.name_span().shifted(placed->offset));
    for (; node; node = tree.parent(node)) widen(node.span().shifted(placed->offset));
  } else {
    widen(parsed->source->line_span(parsed->source->line_of(offset)));
  }
  for (const Heading& top : outline(snapshot, file)) {
    for (const Heading& child : top.children) widen(child.span);
    widen(top.span);
  }
  if (spans.empty()) spans.push_back({offset, offset});
  return spans;
}

}  // namespace codex::ide
