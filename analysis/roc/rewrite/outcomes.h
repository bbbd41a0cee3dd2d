#pragma once

#include "core/build.h"
#include "threading/flow.h"

namespace codex::roc {

/// Marks the functions that may reach a `fail`.
Name fails_marker();

enum TryPart : uint8_t { kCount, kBody, kFallback, kOnFailure };

inline bool is_fail(const core::Expr& expr) { return expr.is(core::Kind::Builtin) && expr.name.is("fail"); }
inline bool is_written(const core::Expr& section) {
  return !section.is(core::Kind::Block) || !section.parts.empty();
}
/// Whether a failure in that part of a Try goes on to a later part, instead of out of it.
bool catches(const core::Expr& attempt, size_t part);

/// `Outcome a = Done a | Failed Text` and its helper, under names that the program leaves free.
class Outcomes final : public threading::NeedRules {
 public:
  explicit Outcomes(const core::Program& program);

  Leaf of_leaf(const core::Expr& leaf) const override;
  threading::Needs supplied(const core::Expr& expr, size_t part) const override;
  void mark(check::Row& row, threading::Needs needs) const override;

  check::Type of(check::Type answer) const { return check::Type::named(declaration.name, {answer}); }
  /// A marked function gives an Outcome.
  check::Type returning_outcomes(check::Type type) const;

  core::Expr done(const core::Builder& build, core::Expr answer) const;
  core::Expr failed(const core::Builder& build, check::Type answer, core::Expr message) const;
  /// `when outcome is Done (answer) -> on_done is Failed (message) -> on_failure`
  core::Expr inspect(const core::Builder& build, core::Expr outcome, core::Expr answer, core::Expr on_done,
                     core::Expr message, core::Expr on_failure) const;

  /// `retry times attempt` runs the attempt until it is Done, at most that many times.
  core::DefinitionPtr retry() const;
  DefId retry_id() const;
  check::Type retry_type(check::Type answer) const;

  check::TypeDeclaration declaration;

 private:
  core::Expr construct(const core::Builder& build, int64_t index, check::Type answer, core::Expr field) const;

  const core::Program& program_;
};

}  // namespace codex::roc
