#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

/// The calls that carry the state, from the roots to the doors.
struct ClosureGraph {
  struct Node {
    Name name;
    /// None for a door.
    DefId definition;
    /// A definition's name, or a door's first mention.
    Location location;
    bool is_root = false;
    /// Indexes of `nodes`, in source order.
    std::vector<size_t> callees = {};
  };

  /// Breadth first from the starting definitions, which come first.
  std::vector<Node> nodes;
  size_t starts = 0;
  /// There were more than `most_nodes`.
  bool truncated = false;
};

/// Starts from `focus` if there is one. Otherwise it starts from the threaded roots and from whatever a
/// definition that is not threaded calls, as a host calls a kernel.
ClosureGraph closure_graph(const UnitView& view, DefId focus = {}, size_t most_nodes = SIZE_MAX);

/// In Graphviz's language.
std::string to_dot(const UnitView& view, const ClosureGraph& graph);

}  // namespace codex::ide
