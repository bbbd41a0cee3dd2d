#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "threading/need_graph.h"

namespace codex::threading {

/// What every function and function value of a program needs, found by following where each value goes.
struct NeedSolution {
  NeedSolution(const core::Program& solved, const Closure& closure, const NeedRules& rules);

  core::Program program;
  std::vector<NeedGraph::Instance> instances;
  /// By slot.
  std::vector<Needs> needs;
  /// For a slot with a `by_mention` need, the nearest definition that has it by mention alone.
  std::vector<DefId> origins;
  /// By ordinal: what each first-order definition needs.
  std::vector<Needs> own_needs;
  /// How many instances each version of a higher-order definition has, the reached apart from the others.
  std::unordered_map<Fingerprint, int> versions;
  bool is_exact = true;
};

/// The needs of a program. After most edits they are an earlier program's solution, and the graphs of the few
/// definitions whose bodies have changed since.
struct CurrentNeeds {
  /// Query `needs`, which counts only the whole solves.
  CurrentNeeds(const core::Program& program, const Closure& closure, const NeedRules& rules);

  /// Solves the whole program, whatever the edits.
  void solve(const core::Program& program, const Closure& closure, const NeedRules& rules);

  /// A definition that needs what it did before, and uses only versions that the solution has.
  struct Edited {
    /// Its own is the first.
    std::vector<NeedGraph::Instance> instances;
    std::vector<Needs> needs;
  };

  std::shared_ptr<const NeedSolution> solution;
  std::vector<std::shared_ptr<const Edited>> edited;
  /// Each of them mentions the same versions as before, in the same order.
  bool keeps_order = true;
};

/// The program with the needs written into its types as labels, and a copy of each higher-order definition
/// for each further kind of function that it receives. A definition that gains no label stays as it is.
core::Program with_needs_marked(const core::Program& program, const Closure& closure, const NeedRules& rules);

}  // namespace codex::threading
