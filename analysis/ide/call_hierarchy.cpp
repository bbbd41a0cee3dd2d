#include "ide/call_hierarchy.h"

#include <algorithm>

#include "ide/references.h"
#include "ide/tree.h"
#include "ide/unit_view.h"
#include "units/file_summary.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;
using units::Symbol;

Callable callable_of(const syntax::PlacedItem& placed, Node node, NameKind kind) {
  return {node.name().text(),
          kind,
          std::string(chapter_title(placed.id)),
          placed.id.file(),
          node.span().shifted(placed.offset),
          node.name_span().shifted(placed.offset)};
}

std::optional<Callable> callable_of(const units::Unit& unit, const Entity& entity) {
  const Symbol& symbol = entity.symbol;
  if (entity.is(Symbol::Kind::Builtin)) {
    const Location place = declaration_of(unit, entity).value_or(Location{});
    return Callable{symbol.name.text(), kind_of(symbol, nullptr), "Builtins", place.file, place.span,
                    place.span};
  }
  const syntax::PlacedItem* placed = unit.find(symbol.item);
  const bool runs = entity.is(Symbol::Kind::Definition) || entity.is(Symbol::Kind::Method) ||
                    entity.is(Symbol::Kind::Operation);
  if (placed == nullptr || !runs) return std::nullopt;
  return callable_of(*placed, units::declaring_node(*placed->item, symbol), kind_of(symbol, placed));
}

void add_call(std::vector<Calls>& all, const Callable& other, Span mention) {
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Calls& calls) {
    return calls.other.file == other.file && calls.other.name_span == other.name_span;
  });
  (found != all.rend() ? *found : all.emplace_back(Calls{other})).mentions.push_back(mention);
}

}  // namespace

std::optional<Callable> callable_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  if (!cursor.occurrence) return std::nullopt;
  const bool is_instance_method =
      cursor.occurrence->node.is(Kind::Definition) && cursor.placed->item->root().is(Kind::Instance);
  if (is_instance_method) return callable_of(*cursor.placed, cursor.occurrence->node, NameKind::Method);
  return callable_of(*cursor.unit, cursor.occurrence->entity);
}

std::vector<Calls> callers_of(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  std::vector<Calls> callers;
  for (const Mentions& mentions : mentions_of(Cursor(snapshot, file, offset))) {
    const syntax::PlacedItem& placed = *mentions.placed;
    const Tree tree(*placed.item);
    std::vector<Calls> here;
    for (const Occurrence& one : mentions.occurrences) {
      const Node caller = tree.enclosing(one.node, Kind::Definition);
      if (!one.node.is(Kind::Variable) || !caller) continue;
      const NameKind kind = caller == placed.item->root()
                                ? kind_of({Symbol::Kind::Definition, caller.name(), placed.id}, &placed)
                                : NameKind::Method;
      add_call(here, callable_of(placed, caller, kind), one.span.shifted(placed.offset));
    }
    callers.insert(callers.end(), here.begin(), here.end());
  }
  return callers;
}

std::vector<Calls> callees_of(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  std::vector<Calls> callees;
  if (!cursor.occurrence || !cursor.occurrence->node.is(Kind::Definition)) return callees;
  for (const Occurrence& one : occurrences_in(*cursor.unit, *cursor.placed)) {
    if (!one.node.is(Kind::Variable) || !cursor.occurrence->node.span().contains(one.span)) continue;
    if (const auto callee = callable_of(*cursor.unit, one.entity))
      add_call(callees, *callee, one.span.shifted(cursor.placed->offset));
  }
  return callees;
}

}  // namespace codex::ide
