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

CallGraph::CallGraph(const core::Program& program, const CallGraph* before)
    : group_of(program.places->size()), places_(program.places) {
  if (before != nullptr && before->places_ != places_) before = nullptr;
  callees = before != nullptr ? before->callees : Graph(group_of.size());
  for (const auto& file : program.files) {
    const size_t index = file_summaries_.size();
    file_summaries_.push_back(file->summary);
    if (before != nullptr && before->file_summaries_[index] == file->summary) continue;
    for (const core::DefinitionPtr& definition : file->definitions) {
      std::vector<uint32_t>& own = callees[places_->at(definition->id).ordinal];
      own.clear();
      for (const core::Mention& mention : definition->mentions) {
        if (!mention.definition) continue;
        if (const auto place = places_->find(mention.definition); place != places_->end())
          own.push_back(place->second.ordinal);
      }
    }
  }
  groups = components(callees);
  for (const std::vector<uint32_t>& group : groups) {
    for (const uint32_t member : group) group_of[member] = static_cast<uint32_t>(is_cycle_.size());
    is_cycle_.push_back(is_cycle(callees, group));
  }
}

bool CallGraph::in_one_cycle(DefId one, DefId other) const {
  const auto first = places_->find(one);
  const auto second = places_->find(other);
  if (first == places_->end() || second == places_->end()) return false;
  const uint32_t group = group_of[first->second.ordinal];
  return is_cycle_[group] && group == group_of[second->second.ordinal];
}

std::shared_ptr<const CallGraph> call_graph(const core::Program& program) {
  return program.memos->get<CallGraph>(kCallGraph, program.key, program.summary, [&] {
    return CallGraph(program, program.memos->latest<CallGraph>(kCallGraph, program.key).value.get());
  });
}

}  // namespace codex::roc
