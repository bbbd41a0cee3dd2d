#pragma once

#include <memory>
#include <vector>

#include "check/declarations.h"
#include "syntax/ast.h"

namespace codex::check {

/// What a name in an item refers to: a local, a top-level symbol or a record's field.
struct Reference {
  syntax::NodeId node = 0;
  /// The Binder of a local. The binders of later Alternatives refer to the first one's.
  syntax::NodeId binder = 0;
  /// Otherwise the symbol. For a field it is the record's type, with `member` the field's index.
  units::Symbol symbol;
};

/// Something that an item does when run: a call, or the mention of an effectful constant.
struct EffectUse {
  syntax::NodeId node = 0;
  Name callee;
  Row row;
};

/// One item, checked: a definition, or the methods of an instance, or the names in any other
/// declaration. Immutable; node ids index the item that it was made from.
struct Body {
  std::shared_ptr<const syntax::Item> item;
  /// By NodeId, for each expression, pattern, Binder and Definition, with every variable solved. A name has
  /// the type at that use. An expression's type is that of its value: never Effectful.
  std::vector<Type> types;
  /// In NodeId order, for every resolved name: values, fields, types, effects and classes.
  std::vector<Reference> references;
  /// In source order, those in lambdas and under handlers too.
  std::vector<EffectUse> effects;
  Diagnostics diagnostics;
  /// Its types do not fit, though there may be no error: Cobblestone overlooks it, or a cite is unresolved.
  bool is_mistyped = false;
  /// Of the item's text and of all that checking it read, so equal fingerprints mean equal bodies.
  Fingerprint fingerprint = 0;

  Type type_of(syntax::Node node) const { return types[node.id()]; }
  const Reference* reference(syntax::Node node) const;
};

/// Query `check-body`. It runs again only when the item's text, or something that it read, has changed, and
/// units in which the item's names resolve alike share the result. `id` must be in the unit.
std::shared_ptr<const Body> body(const units::Unit& unit, DefId id);

/// Checks another version of the item `id`, such as one mended for completion. Nothing is remembered.
Body check_draft(const units::Unit& unit, DefId id, std::shared_ptr<const syntax::Item> draft);

}  // namespace codex::check
