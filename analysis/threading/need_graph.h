#pragma once

#include <memory>
#include <vector>

#include "threading/closure.h"
#include "threading/flow.h"

namespace codex::threading {

/// The flows of definitions, joined where they mention each other. A higher-order definition has an instance
/// for each place that mentions it; any other has one, as has each field of a declared type.
struct NeedGraph {
  /// Code that the roots do not reach takes needs from the rest, and gives it none.
  static NeedGraph of_program(const core::Program& program, const Closure& closure, const NeedRules& rules);
  /// Of one first-order definition, which stands in for the program's of that id, and of the higher-order
  /// ones that it uses. Other callees have slots and no edges.
  static NeedGraph of_definition(const core::Program& program, const Closure& closure, const NeedRules& rules,
                                 const core::DefinitionPtr& definition);

  /// One definition as one place uses it.
  struct Instance {
    core::DefinitionPtr definition;
    std::shared_ptr<const Flow> flow;
    /// Where its slots start among all the graph's.
    Slot first = 0;
    bool reached = false;
    uint32_t parent = 0;
    uint32_t depth = 0;
    /// For each of the flow's uses, an instance, or kNone.
    std::vector<uint32_t> callees;

    bool is_higher_order() const { return flow->arrows > definition->arity; }
    /// Instances of a definition whose signatures need the same are one version.
    Fingerprint version(const std::vector<Needs>& needs) const {
      return mix(definition->id.index, digest(needs, 1 + flow->arrows));
    }
    /// Of its first slots.
    Fingerprint digest(const std::vector<Needs>& needs, uint32_t slots) const;
  };
  static constexpr uint32_t kNone = UINT32_MAX;

  /// Those that the roots reach come first.
  std::vector<Instance> instances;
  /// For each slot, what it needs by itself.
  std::vector<Needs> seeds;
  /// For a slot that has a `by_mention` need by itself, its definition.
  std::vector<DefId> origins;
  std::vector<FlowEdge> edges;
  /// It has no edge to a field or an operation.
  bool stands_apart = true;
  /// No limit made mentions share an instance.
  bool is_exact = true;
};

}  // namespace codex::threading
