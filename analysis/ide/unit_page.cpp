#include "ide/unit_page.h"

#include "base/format.h"
#include "ide/closure_graph.h"
#include "ide/finding.h"
#include "ide/place_text.h"
#include "ide/unit_status.h"
#include "ide/words.h"

namespace codex::ide {
namespace {

std::string verdict(const UnitStatus& status) {
  if (status.errors > 0) return "has " + counted(status.errors, "error");
  return status.blocking > 0 ? "is blocked by " + counted(status.blocking, "refusal") : "emits";
}

std::string closure_lines(const UnitView& view) {
  const ClosureGraph graph = closure_graph(view, {}, kMostNodesShown);
  std::string text = graph.nodes.empty() ? "" : "\nThe calls that reach a door:\n";
  for (const ClosureRow& row : closure_rows(graph)) {
    const ClosureGraph::Node& node = graph.nodes[row.node];
    text += fmt::format("  {}{}{}  ({})\n", row.lead, node.name, row.is_cut ? " …" : "",
                        node.definition ? place_text(view.snapshot(), node.location) : "door");
  }
  return graph.truncated ? text + "  Only the nearest are shown.\n" : text;
}

std::string refusal_lines(const UnitView& view) {
  std::string text;
  for (const auto& [refusal, blocked] : ranked_refusals(view)) {
    text += fmt::format(
        "  {}  {} ({}): {}\n", place_text(view.snapshot(), location_of(view.snapshot(), refusal.site)),
        refusal.definition.name(), refusal.blocks ? "blocks " + counted(blocked, "definition") : "unreached",
        refusal.message);
  }
  return text.empty() ? text : "\nRefusals, those that block the most first:\n" + text;
}

}  // namespace

std::string unit_page(const UnitView& view) {
  const threading::State state = view.closure->state();
  return fmt::format("{} threads {}, and {}.\n{}{}", view.unit->name,
                     state == threading::State::None ? "no state" : name_of(state),
                     verdict(unit_status(view)), closure_lines(view), refusal_lines(view));
}

}  // namespace codex::ide
