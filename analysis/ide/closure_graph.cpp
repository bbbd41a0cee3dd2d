#include "ide/closure_graph.h"

#include <unordered_map>
#include <unordered_set>

#include "base/format.h"
#include "base/fuel.h"
#include "ide/finding.h"

namespace codex::ide {
namespace {

std::vector<DefId> entries(const UnitView& view) {
  const threading::Closure& closure = *view.closure;
  std::vector<DefId> found;
  for (const DefId root : closure.roots()) {
    if (closure.threaded(root)) found.push_back(root);
  }
  for (const auto& file : view.program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!closure.reached(definition->id) || closure.threaded(definition->id)) continue;
      for (const core::Mention& mention : definition->mentions) {
        if (mention.definition && closure.threaded(mention.definition)) found.push_back(mention.definition);
      }
    }
  }
  return found;
}

bool carries_state(const threading::Closure& closure, DefId from, const core::Mention& mention) {
  if (mention.kind == core::Kind::Global) return closure.threaded(mention.definition);
  return threading::Closure::door({.kind = mention.kind, .name = mention.name}, closure.state_of(from)) !=
         nullptr;
}

std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

ClosureGraph closure_graph(const UnitView& view, DefId focus, size_t most_nodes) {
  ClosureGraph graph;
  const std::unordered_set<DefId> roots(view.closure->roots().begin(), view.closure->roots().end());
  std::unordered_map<uint64_t, size_t> indexes;
  const auto node_for = [&](Name name, DefId id, const Site& mention) -> std::optional<size_t> {
    const uint64_t key = uint64_t{id.index} << 32 | (id ? 0 : name.index);
    if (const auto known = indexes.find(key); known != indexes.end()) return known->second;
    if (graph.nodes.size() == most_nodes) {
      graph.truncated = true;
      return {};
    }
    const Location location =
        id ? view.name_location(*view.program.find(id)) : location_of(view.snapshot(), mention);
    graph.nodes.push_back({name, id, location, roots.contains(id)});
    return indexes[key] = graph.nodes.size() - 1;
  };

  for (const DefId start : focus ? std::vector{focus} : entries(view)) node_for(start.name(), start, {});
  graph.starts = graph.nodes.size();
  for (size_t at = 0; at < graph.nodes.size(); ++at) {
    throw_if_cancelled();
    const core::Definition* caller = view.program.find(graph.nodes[at].definition);
    if (caller == nullptr) continue;
    for (const core::Mention& mention : caller->mentions) {
      if (!carries_state(*view.closure, caller->id, mention)) continue;
      const DefId callee = mention.kind == core::Kind::Global ? mention.definition : DefId{};
      if (const auto index = node_for(mention.name, callee, caller->site(mention.span))) {
        graph.nodes[at].callees.push_back(*index);
      }
    }
    // The state may also arrive in a function value, which no mention names.
    if (!graph.nodes[at].callees.empty()) continue;
    const std::vector<threading::Step> chain = view.closure->chain_to_door(caller->id);
    if (chain.empty()) continue;
    if (const auto index =
            node_for(chain[0].name, chain[0].to, threading::mention_of(view.program, chain[0]))) {
      graph.nodes[at].callees.push_back(*index);
    }
  }
  return graph;
}

std::string to_dot(const UnitView& view, const ClosureGraph& graph) {
  std::string text = fmt::format("digraph {} {{\n  rankdir=LR;\n", dot_string(view.program.name));
  for (size_t at = 0; at < graph.nodes.size(); ++at) {
    const ClosureGraph::Node& node = graph.nodes[at];
    text += fmt::format("  n{} [label={}, shape={}{}];\n", at, dot_string(node.name.text()),
                        node.definition ? "box" : "ellipse", node.is_root ? ", style=bold" : "");
  }
  for (size_t at = 0; at < graph.nodes.size(); ++at) {
    for (const size_t callee : graph.nodes[at].callees) text += fmt::format("  n{} -> n{};\n", at, callee);
  }
  return text + "}\n";
}

}  // namespace codex::ide
