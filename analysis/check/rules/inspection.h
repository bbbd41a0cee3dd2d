#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/codes.h"
#include "base/format.h"
#include "base/fuel.h"
#include "check/rules/call.h"
#include "check/rules/rules.h"
#include "check/rules/summary.h"

namespace codex::check::rules {

/// One definition or method under the rules. Whatever a rule learns of another item's body, it must learn
/// through `summary` or `read`, which record the dependency.
class Inspection {
 public:
  Inspection(const units::Unit& in_unit, const Declarations& unit_declarations, DefId item,
             const Body& checked, Node inspected, Verdict& verdict);

  const units::Unit& unit;
  const Declarations& declarations;
  const DefId id;
  const Body& body;
  const Node definition;
  const syntax::DefinitionParts parts;
  Fuel fuel;

  /// Every node of the definition's body but its types, each before its children.
  const std::vector<Node>& nodes() const { return nodes_; }
  /// Its calls, each with all its arguments.
  const std::vector<Call>& calls() const { return calls_; }
  /// Absent for the body itself and for the definition's parameters.
  Node parent(Node node) const { return body.item->node(parents_[node.id()]); }

  /// The Binder of a local's name; Absent for anything else.
  Node binder(Node node) const;
  /// The top-level symbol that a name stands for, or none.
  units::Symbol symbol(Node node) const;
  /// The top-level definition that a name stands for, or none.
  DefId definition_named(Node node) const;
  bool is_builtin(Node node) const { return symbol(node).kind == units::Symbol::Kind::Builtin; }
  /// The value that `let` gives to this Binder, if one does.
  Node bound_value(Node local) const;
  /// Whether the expression is, or is a field of, a lambda's or a clause's parameter. Cobblestone does not
  /// know their types yet when it meets their uses, so rules that go by a value's type let them pass.
  bool is_untyped(Node node) const;

  Type type_of(Node node) const { return node ? body.type_of(node) : Type{}; }
  /// A name's type as declared, with its variables and `linear`, and not as this use instantiates it.
  Type declared_type(Node name) const;
  Type declared_type(DefId value) const {
    return declarations.scheme({units::Symbol::Kind::Definition, value.name(), value}).type;
  }
  /// The definition's own type, as declared.
  Type type() const { return type_; }
  const TypeDeclaration* declaration_of(Type named) const;

  std::shared_ptr<const Summary> summary(DefId other);
  /// Another item, whole. The verdict then also rests on how the unit resolves names.
  const syntax::Item& read(DefId other);

  /// Makes the verdict rest on every declared type, and gives their fingerprint.
  Fingerprint read_types() const { return verdict_.types = declarations.types_fingerprint(); }

  Site site(Node node) const { return Site::in(id, node.span()); }
  /// The result is valid until the next report.
  Diagnostic& report(Code code, Span span, std::string message);
  Diagnostic& report(Code code, Node node, std::string message) {
    return report(code, node.span(), std::move(message));
  }

 private:
  void index(Node node, bool continues_call);
  Type declared_type_of_local(Node local) const;

  Verdict& verdict_;
  Type type_;
  std::vector<Node> nodes_;
  std::vector<Call> calls_;
  std::vector<syntax::NodeId> parents_;
};

/// What is left of a function after that many arguments; Error if it takes fewer.
Type type_after(Type function, size_t arguments);

/// Every label on the arrows of a type, or on an effectful constant.
inline std::vector<Label> labels_of(Type type) { return signature_of(type).row.labels; }

}  // namespace codex::check::rules
