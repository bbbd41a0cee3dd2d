#include "base/graph.h"

#include <algorithm>

#include "base/fuel.h"

namespace codex {

// Tarjan's algorithm, with a stack of its own, since a chain of calls may be as long as the unit.
std::vector<std::vector<uint32_t>> components(const Graph& graph) {
  constexpr uint32_t kDone = UINT32_MAX;
  struct Visit {
    uint32_t node;
    uint32_t depth;
    uint32_t next_edge = 0;
  };
  std::vector<std::vector<uint32_t>> found;
  std::vector<uint32_t> lowest(graph.size(), 0);
  std::vector<uint32_t> open;
  std::vector<Visit> visits;
  const auto enter = [&](uint32_t node) {
    open.push_back(node);
    lowest[node] = static_cast<uint32_t>(open.size());
    visits.push_back({node, lowest[node]});
  };
  for (uint32_t start = 0; start < graph.size(); ++start) {
    if (start % 1024 == 0) throw_if_cancelled();
    if (lowest[start] == 0) enter(start);
    while (!visits.empty()) {
      Visit& visit = visits.back();
      if (visit.next_edge < graph[visit.node].size()) {
        const uint32_t target = graph[visit.node][visit.next_edge];
        if (lowest[target] == 0) {
          enter(target);
        } else {
          lowest[visit.node] = std::min(lowest[visit.node], lowest[target]);
          ++visit.next_edge;
        }
        continue;
      }
      if (lowest[visit.node] == visit.depth) {
        std::vector<uint32_t>& component = found.emplace_back(open.begin() + visit.depth - 1, open.end());
        open.resize(visit.depth - 1);
        for (const uint32_t node : component) lowest[node] = kDone;
        std::sort(component.begin(), component.end());
      }
      visits.pop_back();
    }
  }
  return found;
}

bool is_cycle(const Graph& graph, const std::vector<uint32_t>& component) {
  const std::vector<uint32_t>& edges = graph[component[0]];
  return component.size() > 1 || std::find(edges.begin(), edges.end(), component[0]) != edges.end();
}

std::vector<bool> reachable(const Graph& graph, std::vector<uint32_t> starts) {
  std::vector<bool> seen(graph.size());
  while (!starts.empty()) {
    const uint32_t at = starts.back();
    starts.pop_back();
    if (seen[at]) continue;
    seen[at] = true;
    starts.insert(starts.end(), graph[at].begin(), graph[at].end());
  }
  return seen;
}

}  // namespace codex
