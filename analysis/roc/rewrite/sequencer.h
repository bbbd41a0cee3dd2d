#pragma once

#include <vector>

#include "core/build.h"

namespace codex::roc {

/// Rewrites one definition of a program whose marked functions will give a wrapper in place of their answer,
/// because they may stop short of it. It puts each marked call in a step of its own, in evaluation order, and
/// a subclass says how one step follows another.
class Sequencer {
 public:
  Sequencer(const Sequencer&) = delete;
  Sequencer& operator=(const Sequencer&) = delete;
  virtual ~Sequencer() = default;

 protected:
  using Expr = core::Expr;

  Sequencer(const core::Program& program, core::Definition definition, Name marker)
      : program_(program), definition_(std::move(definition)), marker_(marker) {}

  virtual check::Type wrapper_of(check::Type answer) const = 0;
  /// The wrapper of an answer that is there.
  virtual Expr done(const core::Builder& build, Expr answer) = 0;
  /// `first` and `rest` give wrappers, and `rest` reads the answer of `first` through `pattern`.
  virtual Expr then(const core::Builder& build, Expr first, Expr pattern, Expr rest) = 0;
  /// The wrapper that a marked call gives, once its operands are values.
  virtual Expr marked_call(Expr call) = 0;

  virtual bool may_stop(const Expr& expr) const;
  /// Of an expression that cannot stop.
  virtual Expr value(Expr expr);
  virtual Expr wrapped(Expr expr);

  core::Builder at(const Expr& expr) { return {definition_, expr.span}; }

  const core::Program& program_;
  core::Definition definition_;

 private:
  /// Binds the operands, in order, as far as the last that may stop.
  std::vector<Expr> hoist_operands(Expr& expr);
  Expr branches(Expr expr);
  Expr steps(const core::Builder& build, std::vector<Expr> all);

  Name marker_;
};

}  // namespace codex::roc
