#pragma once

#include <memory>
#include <vector>

#include "core/program.h"
#include "threading/doors.h"

namespace codex::threading {

/// One link of a chain: `from` mentions `to`, a definition or, with no `to`, the door `name`.
/// The mention's span is in the current `from`: see `mention_of`.
struct Step {
  DefId from;
  DefId to;
  Name name;
};

/// Which definitions the roots reach, which thread the state, and why. It reads only the definitions'
/// summaries, so it holds no spans and outlives most edits. Immutable.
class Closure {
 public:
  Closure(const core::Program& program, bool whole);

  /// The unit's.
  State state() const { return state_; }
  /// The state that this definition threads, or None. An unreached one may thread another than the unit's.
  State state_of(DefId id) const;
  bool threaded(DefId id) const { return state_of(id) != State::None; }
  bool reached(DefId id) const;

  /// The door that this Builtin or Operation is in a definition that threads `state`, or null.
  static const Door* door(const core::Expr& expr, State state);
  /// The one test: whether evaluating `expr`, in a definition that threads `state`, can use the state.
  bool touches_state(const core::Expr& expr, State state) const;

  /// A shortest chain to a door, the first in source order. Empty if the definition is not threaded, or
  /// threads Device by its type alone.
  std::vector<Step> chain_to_door(DefId id) const;
  /// A shortest chain from a root. Empty for a root, or if the definition is not reached.
  std::vector<Step> chain_from_root(DefId id) const;
  /// The definition's name, then each step's; empty if it is not threaded.
  std::vector<Name> via(DefId id) const;

  /// Adds a definition that calls a function value which `origin`, a threaded definition, is or made.
  void thread_through(DefId id, DefId origin);

  const std::vector<DefId>& roots() const { return roots_; }
  /// Of the state and of each definition's `state_of` and `reached`.
  Fingerprint fingerprint() const { return fingerprint_; }

 private:
  struct Facts {
    State state = State::None;
    bool reached = false;
    DefId caller;  ///< Towards a root.
    DefId callee;  ///< Towards a door.
    const Door* door = nullptr;
  };
  class Solver;

  const Facts& facts(DefId id) const;

  State state_ = State::None;
  std::vector<DefId> roots_;
  std::shared_ptr<const std::unordered_map<DefId, core::Program::Place>> places_;
  std::vector<Facts> facts_;
  Fingerprint fingerprint_ = 0;
};

/// Query `closure`. With `whole`, every definition is a root.
std::shared_ptr<const Closure> closure(const core::Program& program, bool whole = false);

/// Where the step is written.
Site mention_of(const core::Program& program, const Step& step);

}  // namespace codex::threading
