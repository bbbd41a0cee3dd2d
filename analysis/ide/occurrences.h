#pragma once

#include <optional>
#include <vector>

#include "units/unit.h"

namespace codex::ide {

/// What a name stands for. Two mentions are of the same thing exactly when their entities are equal.
struct Entity {
  enum class Kind : uint8_t {
    Symbol,        ///< `symbol`. A unit's constructor is its type.
    Local,         ///< The Binder `symbol.member` of `symbol.item`.
    TypeVariable,  ///< `symbol.name`, anywhere in `symbol.item`.
    Field,         ///< `symbol.name`, of the record `symbol.item`.
    BuiltinType,
  };

  Kind kind = Kind::Symbol;
  units::Symbol symbol;

  Name name() const { return symbol.name; }
  bool is(units::Symbol::Kind wanted) const { return kind == Kind::Symbol && symbol.kind == wanted; }
  bool is_in_one_item() const { return kind == Kind::Local || kind == Kind::TypeVariable; }
  bool operator==(const Entity&) const = default;
};

/// One spelling of an entity's name. That may be part of a word, as `Minute` is of `Minute-to-Second`.
struct Occurrence {
  Entity entity;
  /// In the item.
  Span span;
  /// Absent in the part of a broken item that has no tree.
  syntax::Node node;
  bool is_declaration = false;
};

/// Every resolved name of one item, in source order.
std::vector<Occurrence> occurrences_in(const units::Unit& unit, const syntax::PlacedItem& placed);

/// A place in a file, with its unit.
struct Cursor {
  Cursor(const db::Snapshot& snapshot, FileId file, uint32_t offset);

  std::shared_ptr<const units::Unit> unit;
  FileId file;
  /// Null between items.
  const syntax::PlacedItem* placed = nullptr;
  std::optional<Occurrence> occurrence;

  Location location() const { return {file, occurrence->span.shifted(placed->offset)}; }
};

/// Where the entity is declared; for a builtin, its line of the page of builtins.
std::optional<Location> declaration_of(const units::Unit& unit, const Entity& entity);

}  // namespace codex::ide
