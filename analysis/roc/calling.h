#pragma once

#include <vector>

#include "core/program.h"
#include "roc/call_graph.h"
#include "roc/type_facts.h"
#include "threading/closure.h"

namespace codex::roc {

/// How Roc calls a function. Codex's are curried, and Roc's take all their arguments at once.
struct Convention {
  std::vector<check::Type> parameters;
  check::Type result;
  /// Its arrow is `=>`, and its name ends in `!`.
  bool effectful = false;
  /// It takes the state first, and gives `(state, result)`.
  bool threaded = false;
};

/// A generic `a -> b` takes one argument even where `b` is a function. So a function that stands for a
/// variable is marked, as Linear, and a convention ends at the mark.
check::Type as_argument(check::Type type);
/// Substitutes, with those marks.
check::Type instantiate(check::Type declared, check::Substitution substitution);

/// The conventions under one state. It borrows its arguments. Without `graph` it sees no cycle, which is
/// enough to say what is refused.
class Calling {
 public:
  Calling(const core::Program& program, const threading::Closure& closure, const TypeFacts& types,
          threading::State state, const CallGraph* graph = nullptr)
      : program_(program), closure_(closure), types_(types), state_(state), graph_(graph) {}

  const core::Program& program() const { return program_; }
  const TypeFacts& types() const { return types_; }
  /// Of a record or a sum; null for any other type, and for a tuple.
  const check::TypeDeclaration* declaration(check::Type type) const;
  threading::State state() const { return state_; }
  bool is_kernel() const { return state_ == threading::State::Device; }

  /// Of a function value: as many arrows as it has, up to the first with an effect.
  Convention of_value(check::Type function) const;
  /// With `type`, an instance of the definition's own.
  Convention of_definition(const core::Definition& definition, check::Type type) const;
  Convention of_definition(const core::Definition& definition) const {
    return of_definition(definition, definition.type);
  }
  /// Of whatever a Call calls, after `adapt_calls`.
  Convention of_callee(const core::Expr& callee) const;

  /// Whether Roc has it as a function. A constant is one, of no arguments, unless Roc can compute it while
  /// compiling.
  bool is_called(const core::Definition& definition) const;
  bool in_one_cycle(DefId one, DefId other) const {
    return graph_ != nullptr && graph_->in_one_cycle(one, other);
  }
  /// Whether the two are one type in Roc, given that they are in Codex.
  bool agree(check::Type one, check::Type other) const;

  /// Whether evaluating `expr`, after `adapt_calls`, makes such a call. A lambda's body is not evaluated.
  bool touches_state(const core::Expr& expr) const { return calls(expr, &Convention::threaded); }
  bool has_effect(const core::Expr& expr) const { return calls(expr, &Convention::effectful); }

 private:
  Convention take(check::Type type, size_t arity) const;
  void add_effects(const check::Row& row, Convention& convention) const;
  bool calls(const core::Expr& expr, bool Convention::* trait) const;

  const core::Program& program_;
  const threading::Closure& closure_;
  const TypeFacts& types_;
  threading::State state_;
  const CallGraph* graph_;
};

/// The state whose conventions a definition is written in: its own, or else the unit's.
threading::State state_for(const threading::Closure& closure, DefId id);

}  // namespace codex::roc
