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
    /// It lies on the shortest chain from the focus to a door.
    bool is_on_chain = false;
    /// Indexes of `nodes`, in source order.
    std::vector<size_t> callees = {};
  };

  /// Breadth first from the starting definitions, which come first.
  std::vector<Node> nodes;
  size_t starts = 0;
  /// There were more than `most_nodes`.
  bool truncated = false;
};

/// Whether the step goes through a function value that `step.to` is or makes, and not through a call of it.
bool is_through_value(const core::Program& program, const threading::Step& step);

/// A larger graph is of no use to look at.
constexpr size_t kMostNodesShown = 400;

/// Starts from `focus` if there is one. Otherwise it starts from the threaded roots and from whatever a
/// definition that is not threaded calls, as a host calls a kernel.
ClosureGraph closure_graph(const UnitView& view, DefId focus = {}, size_t most_nodes = SIZE_MAX);

/// A line of the graph drawn as a tree.
struct ClosureRow {
  size_t node = 0;
  /// The branches before its name.
  std::string lead;
  /// Its callees are under another row, the one nearest to a start.
  bool is_cut = false;
};

std::vector<ClosureRow> closure_rows(const ClosureGraph& graph);

/// In Graphviz's language.
std::string to_dot(const UnitView& view, const ClosureGraph& graph);

}  // namespace codex::ide
