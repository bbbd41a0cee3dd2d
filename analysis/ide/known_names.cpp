#include "ide/known_names.h"

#include <algorithm>

#include "check/labels.h"
#include "units/special_names.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;
using units::Symbol;

template <class Test>
bool has_node(const units::Unit& unit, Test test) {
  return std::ranges::any_of(unit.files, [&](const auto& file) {
    return std::ranges::any_of(file->items, [&](const syntax::PlacedItem& placed) {
      return std::ranges::any_of(placed.item->nodes, test);
    });
  });
}

bool calls(const units::Unit& unit, std::string_view family) {
  return has_node(unit, [&](const syntax::NodeData& node) {
    return node.kind == Kind::Variable && node.name.text().starts_with(family) &&
           unit.scope->value(node.name, {}).kind == Symbol::Kind::Builtin;
  });
}

/// A call converts its argument between two unit types through a definition named `From-to-To`.
bool is_in_written_conversion(const units::Scope& scope, const Entity& entity) {
  const auto is_unit = [&](Name name) {
    return scope.value(name, {}).derivation == Symbol::Derivation::UnitConstructor;
  };
  return std::ranges::any_of(scope.symbols(), [&](const Symbol& symbol) {
    const std::string_view name = symbol.name.text();
    const size_t joint = name.find(units::kConversionJoint);
    if (symbol.kind != Symbol::Kind::Definition || joint == std::string_view::npos) return false;
    const Name from = Name::of(name.substr(0, joint));
    const Name to = Name::of(name.substr(joint + units::kConversionJoint.size()));
    const bool is_side = entity.is(Symbol::Kind::Type) && (entity.name() == from || entity.name() == to);
    return (is_side || entity.symbol == symbol) && is_unit(from) && is_unit(to);
  });
}

bool is_known_definition(const units::Unit& unit, DefId item, Node root) {
  const Name name = item.name();
  if (name.is("map-list"))
    return has_node(unit, [](const syntax::NodeData& node) { return node.kind == Kind::For; });
  if (name.is(units::kReadServicer) || name.is(units::kWriteServicer)) return true;
  if (name.is("freeze")) return syntax::DefinitionParts(root).signature[0].is(Kind::Linear);
  const auto is_beside = [&](std::string_view other) {
    const DefId found = unit.scope->value(Name::of(other), item).item;
    return found && found.chapter() == item.chapter();
  };
  return (name.is(units::kDeckRecord) && is_beside(units::kDeckAllocator)) ||
         (name.is(units::kDeckAllocator) && is_beside(units::kDeckRecord));
}

}  // namespace

bool is_known_to_the_language(const units::Unit& unit, const Entity& entity) {
  if (entity.kind == Entity::Kind::Local) return false;
  const DefId item = entity.symbol.item;
  const Node root = unit.find(item)->item->root();
  // A class that names no parameter has `a`.
  if (entity.kind == Entity::Kind::TypeVariable)
    return entity.name().is("a") && root.is(Kind::Class) && root[0].size() == 0;
  if (is_in_written_conversion(*unit.scope, entity)) return true;
  if (entity.is(Symbol::Kind::Definition)) return is_known_definition(unit, item, root);
  // The system grants a capability, and serves its operations, by name.
  if (entity.is(Symbol::Kind::Effect) || entity.is(Symbol::Kind::Operation))
    return check::is_capability(item.name());
  // The types of builtins and of tuples, with their members.
  if (item.name().is("Task")) return root[0].size() == 1 && (calls(unit, "fork") || calls(unit, "await"));
  if (item.name().is("Maybe")) return calls(unit, "read-line");
  return item.chapter().text().ends_with("Tuple") && item.name().text().starts_with("Tup");
}

}  // namespace codex::ide
