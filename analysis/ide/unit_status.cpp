#include "ide/unit_status.h"

#include <algorithm>
#include <unordered_set>

#include "base/codes.h"
#include "base/fuel.h"
#include "check/diagnostics.h"

namespace codex::ide {
namespace {

using Callers = std::unordered_map<DefId, std::vector<DefId>>;

Callers reached_callers(const UnitView& view) {
  Callers callers;
  for (const auto& file : view.program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!view.closure->reached(definition->id)) continue;
      for (const core::Mention& mention : definition->mentions) {
        if (mention.kind == core::Kind::Global) callers[mention.definition].push_back(definition->id);
      }
    }
  }
  return callers;
}

size_t count_dependents(const Callers& callers, DefId refused) {
  throw_if_cancelled();
  std::unordered_set<DefId> seen = {refused};
  for (std::vector<DefId> next = {refused}; !next.empty();) {
    const auto found = callers.find(next.back());
    next.pop_back();
    if (found == callers.end()) continue;
    for (const DefId caller : found->second) {
      if (seen.insert(caller).second) next.push_back(caller);
    }
  }
  return seen.size();
}

}  // namespace

UnitStatus unit_status(const UnitView& view) {
  UnitStatus status;
  for (const auto& file : view.unit->files) {
    throw_if_cancelled();
    for (const Diagnostic& diagnostic : check::file_diagnostics(*view.unit, file->file)) {
      status.errors += severity_of(diagnostic.code) == Severity::Error ? 1 : 0;
    }
  }
  for (const roc::Refusal& refusal : view.refusals()) status.blocking += refusal.blocks ? 1 : 0;
  return status;
}

std::vector<RankedRefusal> ranked_refusals(const UnitView& view) {
  const Callers callers = reached_callers(view);
  std::unordered_map<DefId, size_t> counts;
  std::vector<RankedRefusal> ranked;
  for (roc::Refusal& refusal : view.refusals()) {
    size_t& blocked = counts[refusal.definition];
    if (refusal.blocks && blocked == 0) blocked = count_dependents(callers, refusal.definition);
    ranked.push_back({std::move(refusal), blocked});
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.blocked > b.blocked; });
  return ranked;
}

}  // namespace codex::ide
