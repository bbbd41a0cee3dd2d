#pragma once

#include <memory>
#include <vector>

#include "base/graph.h"
#include "core/program.h"

namespace codex::roc {

/// Which definitions mention which, by ordinal. It reads only their summaries. Immutable.
struct CallGraph {
  /// `before`, if there is one, lends the callees of each file whose summary has not changed.
  CallGraph(const core::Program& program, const CallGraph* before);

  /// Whether each leads to the other; for one definition, whether it leads to itself.
  bool in_one_cycle(DefId one, DefId other) const;

  Graph callees;
  /// Callees first.
  std::vector<std::vector<uint32_t>> groups;
  /// Indexes `groups`.
  std::vector<uint32_t> group_of;

 private:
  std::shared_ptr<const std::unordered_map<DefId, core::Program::Place>> places_;
  std::vector<Fingerprint> file_summaries_;
  /// By group.
  std::vector<bool> is_cycle_;
};

/// Query `call-graph`.
std::shared_ptr<const CallGraph> call_graph(const core::Program& program);

std::vector<const core::Definition*> by_ordinal(const core::Program& program);

}  // namespace codex::roc
