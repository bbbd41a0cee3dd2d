#include "ide/navigation.h"

#include <algorithm>

#include "check/body.h"
#include "ide/finding.h"
#include "ide/occurrences.h"
#include "ide/tree.h"
#include "units/file_summary.h"
#include "units/missing_names.h"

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

/// Of a name that resolves to nothing: its rivals if it is ambiguous, else its declaration in a chapter that
/// is not cited.
std::vector<Location> likely_definitions(const Cursor& cursor, Name name) {
  std::vector<Symbol> symbols = cursor.unit->scope->candidates(name);
  if (symbols.empty()) {
    for (const units::Supplier& supplier : units::suppliers_of(*cursor.unit, cursor.file, {name}))
      symbols.push_back(supplier.symbols[0]);
  }
  const db::Snapshot& snapshot = cursor.unit->snapshot;
  std::vector<Location> places;
  for (const Symbol& symbol : symbols)
    places.push_back(location_of(snapshot, units::declaration_site(snapshot, symbol)));
  return places;
}

std::vector<Location> unresolved_definitions(const Cursor& cursor, uint32_t offset) {
  const syntax::Node node = Tree(*cursor.placed->item).node_at(offset);
  const bool is_use = node.is(Kind::Variable) || node.is(Kind::TypeName) || node.is(Kind::Record) ||
                      node.is(Kind::ConstructorPattern);
  return is_use && node.name_span().touches(offset) ? likely_definitions(cursor, node.name())
                                                    : std::vector<Location>{};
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
    return cursor.placed->item->root().is(Kind::Cites)
               ? cited_chapter(*cursor.unit, *cursor.placed)
               : unresolved_definitions(cursor, offset - cursor.placed->offset);
  }
  const Entity& entity = cursor.occurrence->entity;
  if (entity.is(Symbol::Kind::Effect) && !entity.symbol.item)
    return likely_definitions(cursor, entity.name());
  const std::optional<Location> place = declaration_of(*cursor.unit, entity);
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
