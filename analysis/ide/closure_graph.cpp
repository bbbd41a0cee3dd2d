#include "ide/closure_graph.h"

#include <algorithm>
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

/// `parents` has each node's first caller, which is its nearest to a start.
void add_rows(const ClosureGraph& graph, const std::vector<size_t>& parents, size_t caller,
              const std::string& indent, std::vector<ClosureRow>& rows) {
  for (const size_t& callee : graph.nodes[caller].callees) {
    const bool is_last = &callee == &graph.nodes[caller].callees.back();
    const bool is_home = parents[callee] == caller;
    rows.push_back(
        {callee, indent + (is_last ? "└─ " : "├─ "), !is_home && !graph.nodes[callee].callees.empty()});
    if (is_home) add_rows(graph, parents, callee, indent + (is_last ? "   " : "│  "), rows);
  }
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

bool is_through_value(const core::Program& program, const threading::Step& step) {
  const std::vector<core::Mention>& mentions = program.find(step.from)->mentions;
  return step.to && std::none_of(mentions.begin(), mentions.end(),
                                 [&](const core::Mention& mention) { return mention.definition == step.to; });
}

ClosureGraph closure_graph(const UnitView& view, DefId focus, size_t most_nodes) {
  ClosureGraph graph;
  const std::unordered_set<DefId> roots(view.closure->roots().begin(), view.closure->roots().end());
  const std::vector<threading::Step> chain = view.closure->chain_to_door(focus);
  std::unordered_map<uint64_t, size_t> indexes;
  const auto node_for = [&](Name name, DefId id, const Site& mention) -> std::optional<size_t> {
    const uint64_t key = uint64_t{id.index} << 32 | (id ? 0 : name.index);
    if (const auto known = indexes.find(key); known != indexes.end()) return known->second;
    const bool is_on_chain = std::any_of(chain.begin(), chain.end(), [&](const threading::Step& step) {
      return id ? step.from == id : !step.to && step.name == name;
    });
    if (graph.nodes.size() >= most_nodes && !is_on_chain) {
      graph.truncated = true;
      return {};
    }
    const Location location =
        id ? view.name_location(*view.program.find(id)) : location_of(view.snapshot(), mention);
    graph.nodes.push_back({name, id, location, roots.contains(id), is_on_chain});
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
    const std::vector<threading::Step> own = view.closure->chain_to_door(caller->id);
    if (own.empty() || !is_through_value(view.program, own[0])) continue;
    if (const auto index = node_for(own[0].name, own[0].to, {})) graph.nodes[at].callees.push_back(*index);
  }
  return graph;
}

std::vector<ClosureRow> closure_rows(const ClosureGraph& graph) {
  std::vector<size_t> parents(graph.nodes.size(), SIZE_MAX);
  for (size_t caller = graph.nodes.size(); caller-- > 0;) {
    for (const size_t callee : graph.nodes[caller].callees) {
      if (callee >= graph.starts) parents[callee] = caller;
    }
  }
  std::vector<ClosureRow> rows;
  for (size_t start = 0; start < graph.starts; ++start) {
    rows.push_back({start, ""});
    add_rows(graph, parents, start, "", rows);
  }
  return rows;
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
