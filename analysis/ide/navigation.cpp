#include "ide/navigation.h"

#include <algorithm>

#include "check/body.h"
#include "ide/occurrences.h"
#include "units/file_summary.h"

namespace codex::ide {
namespace {

using check::Type;
using syntax::Kind;
using units::Symbol;

std::vector<Location> cited_chapter(const units::Unit& unit, const syntax::PlacedItem& cite) {
  const syntax::ParsedFile* cited = unit.file(unit.cited_file(cite.id));
  if (cited == nullptr) return {};
  for (const syntax::PlacedItem& placed : cited->items) {
    const syntax::Node root = placed.item->root();
    if (root.is(Kind::Chapter) && units::is_chapter_named(root.name(), cite.item->root().name())) {
      return {{cited->file, root.name_span().shifted(placed.offset)}};
    }
  }
  return {{cited->file, {}}};
}

/// The checker resolves an ambiguous name to nothing.
std::vector<Location> rival_definitions(const Cursor& cursor, uint32_t offset) {
  std::vector<Location> rivals;
  const syntax::Item& item = *cursor.placed->item;
  for (syntax::NodeId id = 1; id < item.nodes.size(); ++id) {
    const syntax::Node node = item.node(id);
    if (!node.is(Kind::Variable) || !node.span().touches(offset - cursor.placed->offset)) continue;
    for (const Symbol& symbol : cursor.unit->scope->candidates(node.name())) {
      if (const auto place = declaration_of(*cursor.unit, {Entity::Kind::Symbol, symbol}))
        rivals.push_back(*place);
    }
  }
  return rivals;
}

Type type_at(const Cursor& cursor) {
  const Entity& entity = cursor.occurrence->entity;
  const auto declarations = check::declarations(*cursor.unit);
  if (entity.is(Symbol::Kind::Type)) return Type::named(entity.name());
  if (entity.kind == Entity::Kind::Field && !cursor.occurrence->node.is(Kind::Field)) {
    const check::TypeDeclaration* record = declarations->type(entity.symbol.item.name());
    for (size_t index = 0; record != nullptr && index < record->fields.size(); ++index) {
      if (record->fields[index].name == entity.name()) return record->fields[index].type;
    }
  }
  const Type here = check::body(*cursor.unit, cursor.placed->id)->type_of(cursor.occurrence->node);
  return here || !entity.symbol.is_value() ? here : declarations->scheme(entity.symbol).type;
}

void add_declared_types(const units::Unit& unit, Type type, std::vector<Location>& found) {
  const bool is_declared = type.is(check::TypeKind::Named) || type.is(check::TypeKind::Unit);
  const Symbol symbol = is_declared ? unit.scope->type(type->name) : Symbol{};
  const auto place = symbol ? syntax::locate(unit.snapshot, unit.site_of(symbol)) : std::nullopt;
  if (place && std::find(found.begin(), found.end(), *place) == found.end()) found.push_back(*place);
  for (const Type argument : type->arguments) add_declared_types(unit, argument, found);
}

}  // namespace

std::vector<Location> definitions_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  if (cursor.placed == nullptr) return {};
  if (!cursor.occurrence) {
    return cursor.placed->item->root().is(Kind::Cites) ? cited_chapter(*cursor.unit, *cursor.placed)
                                                       : rival_definitions(cursor, offset);
  }
  const std::optional<Location> place = declaration_of(*cursor.unit, cursor.occurrence->entity);
  return place ? std::vector{*place} : std::vector<Location>{};
}

std::vector<Location> type_definitions_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  std::vector<Location> found;
  if (!cursor.occurrence) return found;
  const Type type = type_at(cursor);
  add_declared_types(*cursor.unit, check::signature_of(type).result, found);
  if (found.empty()) add_declared_types(*cursor.unit, type, found);
  return found;
}

std::vector<ChapterLink> chapter_links(const db::Snapshot& snapshot, FileId file) {
  const auto unit = units::unit_for(snapshot, file);
  std::vector<ChapterLink> links;
  for (const syntax::PlacedItem& placed : unit->file(file)->items) {
    if (!placed.item->root().is(Kind::Cites)) continue;
    const FileId target = unit->cited_file(placed.id);
    if (target) links.push_back({placed.item->root().name_span().shifted(placed.offset), target});
  }
  return links;
}

}  // namespace codex::ide
