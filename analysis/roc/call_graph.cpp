#include "roc/call_graph.h"

namespace codex::roc {
namespace {

constexpr db::Query kCallGraph{"call-graph"};

}  // namespace

std::vector<const core::Definition*> by_ordinal(const core::Program& program) {
  std::vector<const core::Definition*> all;
  all.reserve(program.places->size());
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) all.push_back(definition.get());
  }
  // Of two definitions with one id, which is an error, the program knows the first.
  if (all.size() != program.places->size()) {
    std::erase_if(all, [&](const core::Definition* each) { return program.find(each->id) != each; });
  }
  return all;
}

CallGraph::CallGraph(const core::Program& program) : places_(program.places), cycle_of_(places_->size()) {
  for (const core::Definition* definition : by_ordinal(program)) {
    std::vector<uint32_t>& own = callees.emplace_back();
    for (const core::Mention& mention : definition->mentions) {
      if (const auto place = places_->find(mention.definition); place != places_->end())
        own.push_back(place->second.ordinal);
    }
  }
  groups = components(callees);
  for (const std::vector<uint32_t>& group : groups) {
    if (!is_cycle(callees, group)) continue;
    for (const uint32_t member : group) cycle_of_[member] = group[0] + 1;
  }
}

bool CallGraph::in_one_cycle(DefId one, DefId other) const {
  const auto cycle = [&](DefId id) {
    const auto place = places_->find(id);
    return place != places_->end() ? cycle_of_[place->second.ordinal] : 0;
  };
  return cycle(one) != 0 && cycle(one) == cycle(other);
}

std::shared_ptr<const CallGraph> call_graph(const core::Program& program) {
  return program.memos->get<CallGraph>(kCallGraph, program.key, program.summary,
                                       [&] { return CallGraph(program); });
}

}  // namespace codex::roc
