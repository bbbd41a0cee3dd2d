#pragma once

#include <memory>
#include <vector>

#include "threading/closure.h"
#include "threading/flow.h"

namespace codex::threading {

/// What every function and function value of a program needs, found by following where each value goes.
/// A higher-order definition is solved apart for each place that mentions it; the fields of a declared type
/// are solved once. Code that the roots do not reach takes needs from the rest, and gives it none.
class NeedSolution {
 public:
  /// Query `needs`.
  static std::shared_ptr<const NeedSolution> of(const core::Program& program, const Closure& closure,
                                                const NeedRules& rules);

  /// One definition as one place uses it.
  struct Instance {
    core::DefinitionPtr definition;
    std::shared_ptr<const Flow> flow;
    /// Where its slots start among all the program's.
    Slot first = 0;
    bool reached = false;
    uint32_t parent = 0;
    uint32_t depth = 0;
    /// For each of the flow's uses, an instance, or kNone.
    std::vector<uint32_t> callees;
  };
  static constexpr uint32_t kNone = UINT32_MAX;

  /// Those that the roots reach come first.
  const std::vector<Instance>& instances() const { return instances_; }
  const std::vector<Needs>& needs() const { return needs_; }
  /// For a slot with a `by_mention` need, the nearest definition that has it by mention alone.
  DefId origin(Slot slot) const { return origins_[slot]; }

 private:
  class Solver;

  std::vector<Instance> instances_;
  std::vector<Needs> needs_;
  std::vector<DefId> origins_;
};

/// The program with the needs written into its types as labels, and a copy of each higher-order definition
/// for each further kind of function that it receives. A definition that gains no label stays as it is.
core::Program with_needs_marked(const core::Program& program, const Closure& closure, const NeedRules& rules);

}  // namespace codex::threading
