#include "ide/outline.h"

#include "units/file_summary.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;

std::string one_line(Node node) {
  std::string line;
  for (const char byte : node ? node.source() : "") {
    const bool is_blank = byte == ' ' || byte == '\n';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : byte;
  }
  return line;
}

Heading heading_of(Node node, NameKind kind, uint32_t offset) {
  const Node type = node.is(Kind::Definition) ? syntax::DefinitionParts(node).signature
                    : node.is(Kind::Signature) || node.is(Kind::FieldDecl) || node.is(Kind::Instance)
                        ? node[0]
                        : Node{};
  const Span name = node.name_span();
  const Span whole{std::min(node.span().begin, name.begin), std::max(node.span().end, name.end)};
  return {node.name().text(), kind, whole.shifted(offset), name.shifted(offset), one_line(type)};
}

void add_declaration(const syntax::PlacedItem& placed, std::vector<Heading>& headings) {
  const Node root = placed.item->root();
  const std::vector<units::Symbol> symbols = units::symbols_of(placed);
  if (symbols.empty() || !root.name()) return;
  Heading heading = heading_of(
      root, root.is(Kind::Instance) ? NameKind::Instance : kind_of(symbols[0], &placed), placed.offset);
  for (const units::Symbol& symbol : symbols) {
    const Node member = units::declaring_node(*placed.item, symbol);
    if (member != root && member.name() == symbol.name)
      heading.children.push_back(heading_of(member, kind_of(symbol, &placed), placed.offset));
  }
  const Node members = root.is(Kind::RecordType) ? root[1] : root.is(Kind::Instance) ? root[2] : Node{};
  for (const Node member : members.children()) {
    if (!member.name()) continue;
    heading.children.push_back(
        heading_of(member, root.is(Kind::Instance) ? NameKind::Method : NameKind::Field, placed.offset));
  }
  headings.push_back(std::move(heading));
}

}  // namespace

std::vector<Heading> outline(const db::Snapshot& snapshot, FileId file) {
  const auto parsed = syntax::parse_file(snapshot, file);
  std::vector<Heading> top;
  // The chapter and the section that the next item falls in.
  std::vector<Heading*> open;
  for (const syntax::PlacedItem& placed : parsed->items) {
    const Node root = placed.item->root();
    const bool is_title = (root.is(Kind::Chapter) || root.is(Kind::Section)) && root.name();
    while (is_title && !open.empty() && (root.is(Kind::Chapter) || open.back()->kind == NameKind::Section))
      open.pop_back();
    std::vector<Heading>& siblings = open.empty() ? top : open.back()->children;
    if (is_title) {
      open.push_back(&siblings.emplace_back(
          heading_of(root, root.is(Kind::Chapter) ? NameKind::Chapter : NameKind::Section, placed.offset)));
    } else {
      add_declaration(placed, siblings);
    }
    for (Heading* heading : open) heading->span.end = placed.span().end;
  }
  return top;
}

}  // namespace codex::ide
