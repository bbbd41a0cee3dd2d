#pragma once

#include <vector>

#include "base/fuel.h"
#include "check/body.h"
#include "core/dictionaries.h"
#include "units/unit.h"

namespace codex::core {

/// Lowers one checked Definition node. Its members are spread over the lower_*.cpp files.
class BodyLowering {
 public:
  BodyLowering(const units::Unit& unit, const check::Declarations& declarations, const check::Body& body,
               DefId id, DefId item);

  DefinitionPtr run(syntax::Node definition, const std::vector<check::Constraint>& constraints,
                    check::Type type);

 private:
  Builder at(syntax::Node node) { return {definition_, node.span()}; }
  check::Type type_of(syntax::Node node) const { return body_.type_of(node); }
  LocalId declare(syntax::Node binder);

  Expr expression(syntax::Node node);
  Expr compound(Kind kind, syntax::Node node);
  Expr literal(syntax::Node node);
  /// An argument of unit `A` for a parameter of unit `B` goes through `A-to-B`, if there is one.
  void convert_unit(Expr& argument, check::Type wanted);
  Expr application(syntax::Node node, syntax::Node function, std::vector<Expr> arguments);
  Expr operation(syntax::Node node);
  Expr tuple(syntax::Node node);
  Expr field(Kind kind, syntax::Node node, check::Type record, std::vector<Expr> parts);
  Expr revision(syntax::Node node);
  Expr comprehension(syntax::Node node);
  Expr block(syntax::Node node);
  void append_steps(syntax::Node node, std::vector<Expr>& steps);
  Expr handler(syntax::Node node);
  Expr attempt(syntax::Node node);

  Expr variable(syntax::Node node);
  Expr builtin(syntax::Node node);
  Expr derived_value(syntax::Node node, const units::Symbol& symbol);

  Expr match(syntax::Node node);
  Expr pattern(syntax::Node node);

  const units::Unit& unit_;
  const check::Declarations& declarations_;
  const check::Body& body_;
  Definition definition_;
  Dictionaries dictionaries_;
  /// By the NodeId of a Binder.
  std::vector<LocalId> locals_;
  /// Nested alternatives copy their arm, so the core can outgrow the source.
  Fuel fuel_{100'000};
};

/// A proof leaves nothing to run.
bool is_proof(check::Type type);

}  // namespace codex::core
