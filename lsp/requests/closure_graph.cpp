#include "ide/closure_graph.h"

#include "lsp/diagnostics.h"
#include "lsp/request.h"

namespace codex::lsp::requests {

Json closure_graph(const Request& request) {
  const ide::UnitView view(request.snapshot, request.file());
  const core::Definition* focus =
      find_at(request.params, "/position").is_null() ? nullptr : view.definition_at(request.offset());
  const ide::ClosureGraph graph =
      ide::closure_graph(view, focus != nullptr ? focus->id : DefId{}, ide::kMostNodesShown);

  Json nodes = Json::array();
  for (const ide::ClosureGraph::Node& node : graph.nodes) {
    const char* definition_kind = node.is_root ? "root" : "definition";
    nodes.push_back({{"name", node.name.text()},
                     {"chapter", node.definition ? Json(ide::chapter_title(node.definition)) : Json()},
                     {"kind", node.definition ? definition_kind : "door"},
                     {"onChain", node.is_on_chain},
                     {"location", request.location(node.location)},
                     {"callees", node.callees}});
  }
  Json starts = Json::array();
  while (starts.size() < graph.starts) starts.push_back(starts.size());
  Json tree = Json::array();
  for (const ide::ClosureRow& row : ide::closure_rows(graph))
    tree.push_back({{"node", row.node}, {"lead", row.lead}, {"cut", row.is_cut}});
  return {{"unit", view.unit->name},
          {"state", state_json(focus != nullptr ? view.closure->state_of(focus->id) : view.closure->state())},
          {"truncated", graph.truncated},
          {"starts", std::move(starts)},
          {"nodes", std::move(nodes)},
          {"tree", std::move(tree)}};
}

}  // namespace codex::lsp::requests
