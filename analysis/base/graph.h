#pragma once

#include <cstdint>
#include <vector>

namespace codex {

/// For each node, the nodes that it points to.
using Graph = std::vector<std::vector<uint32_t>>;

/// The strongly connected components, each in ascending order, and each after all those that it points to.
std::vector<std::vector<uint32_t>> components(const Graph& graph);

/// Whether the component has more than one node, or its one node points to itself.
bool is_cycle(const Graph& graph, const std::vector<uint32_t>& component);

/// Whether each node is one of `starts`, or lies on a path from one.
std::vector<bool> reachable(const Graph& graph, std::vector<uint32_t> starts);

}  // namespace codex
