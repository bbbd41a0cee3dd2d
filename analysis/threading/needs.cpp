#include "threading/needs.h"

#include <algorithm>
#include <optional>

namespace codex::threading {
namespace {

using Instance = NeedGraph::Instance;

constexpr db::Query kNeeds{"needs"};
constexpr db::Query kNeedsAlone{"needs-of-one-definition"};

Fingerprint counted_version(const Instance& instance, const std::vector<Needs>& needs) {
  return mix(instance.version(needs), instance.reached ? 1 : 0);
}

/// Why a definition needs what it does. Comparing the needs alone would not do: round a cycle of calls, a
/// need would outlive its cause.
struct Grounds {
  /// Whatever its callees need.
  Needs certain = 0;
  /// The callees that bring more.
  std::vector<std::pair<DefId, Needs>> brought;

  bool operator==(const Grounds&) const = default;
};

/// One first-order definition, solved against a solution that holds for all the others.
struct Alone : CurrentNeeds::Edited {
  Alone(const NeedSolution& around, const Closure& closure, const NeedRules& rules,
        const core::DefinitionPtr& definition) {
    NeedGraph graph = NeedGraph::of_definition(around.program, closure, rules, definition);
    if (!graph.stands_apart || !graph.is_exact || graph.instances[0].is_higher_order()) return;
    instances = std::move(graph.instances);

    std::vector<FlowEdge> backwards = graph.edges;
    for (FlowEdge& edge : backwards) std::swap(edge.from, edge.to);
    std::vector<Needs> passed_on(graph.seeds.size());
    passed_on[Flow::kOwn] = kAllNeeds;
    passed_on = spread(std::move(passed_on), backwards);

    const State state = closure.state_of(definition->id);
    Grounds found{state == State::Mem || state == State::Machine ? rules.by_mention : 0};
    for (Slot slot = 0; slot < graph.seeds.size(); ++slot)
      found.certain |= graph.seeds[slot] & passed_on[slot];
    for (const Instance& callee : std::span(instances).subspan(1)) {
      if (callee.is_higher_order()) continue;
      const DefId id = callee.definition->id;
      const Slot own = callee.first + Flow::kOwn;
      graph.seeds[own] = around.own_needs[around.program.places->at(id).ordinal];
      if (const Needs brought = graph.seeds[own] & passed_on[own] & ~found.certain)
        found.brought.emplace_back(id, brought);
    }
    needs = spread(std::move(graph.seeds), graph.edges);

    // The chain of such a callee names what it is given here.
    const auto threads_by_argument = [&](const Instance& callee) {
      return callee.is_higher_order() && (needs[callee.first + Flow::kOwn] & rules.by_mention) != 0 &&
             !closure.threaded(callee.definition->id);
    };
    if (std::none_of(instances.begin(), instances.end(), threads_by_argument)) grounds = std::move(found);
  }

  void count_versions(std::unordered_map<Fingerprint, int>& counts, int step) const {
    for (const Instance& instance : instances) {
      if (instance.is_higher_order()) counts[counted_version(instance, needs)] += step;
    }
  }

  Fingerprint order_of_mentions() const {
    Fingerprint order = 0;
    for (const Instance& instance : instances) order = mix(order, instance.version(needs));
    // Those up to here are its own mentions, and the rest its callees'.
    uint32_t latest = 0;
    for (const uint32_t callee : instances[0].callees) {
      if (callee != NeedGraph::kNone) latest = std::max(latest, callee);
    }
    return mix(order, latest);
  }

  /// None if the rest of the program may take more from it than its own needs.
  std::optional<Grounds> grounds;
};

/// Whether the versions that have instances stay the same, and so keep their names.
bool keeps_versions(const NeedSolution& solution, const std::unordered_map<Fingerprint, int>& changes) {
  return std::all_of(changes.begin(), changes.end(), [&](const auto& change) {
    const auto count = solution.versions.find(change.first);
    return count != solution.versions.end() && count->second + change.second > 0;
  });
}

/// Notes the edits since the solution. False if one of them may change what another definition needs.
/// The two programs have the same ids.
bool follow_edits(CurrentNeeds& current, const core::Program& program, const Closure& closure,
                  const NeedRules& rules) {
  const NeedSolution& solution = *current.solution;
  const auto alone = [&](const core::DefinitionPtr& definition, bool is_edited) {
    return program.memos->get<Alone>(
        kNeedsAlone,
        mix(program.key, fingerprint_of(rules.copy_suffix), definition->id.index, is_edited ? 1 : 0),
        mix(solution.program.fingerprint, closure.fingerprint(), rules.fingerprint, definition->fingerprint),
        [&] { return Alone(solution, closure, rules, definition); });
  };
  std::unordered_map<Fingerprint, int> version_changes;
  for (size_t file = 0; file < program.files.size(); ++file) {
    if (solution.program.files[file]->fingerprint == program.files[file]->fingerprint) continue;
    for (size_t at = 0; at < program.files[file]->definitions.size(); ++at) {
      const core::DefinitionPtr& before = solution.program.files[file]->definitions[at];
      const core::DefinitionPtr& after = program.files[file]->definitions[at];
      if (before->fingerprint == after->fingerprint) continue;
      // Of two definitions with one id, which is an error, the solution knows the first.
      if (!solution.is_exact || before->type != after->type || before->arity != after->arity ||
          program.find(after->id) != after.get())
        return false;
      const auto old_needs = alone(before, false);
      const auto new_needs = alone(after, true);
      if (!old_needs->grounds || old_needs->grounds != new_needs->grounds) return false;
      old_needs->count_versions(version_changes, -1);
      new_needs->count_versions(version_changes, 1);
      current.keeps_order &= old_needs->order_of_mentions() == new_needs->order_of_mentions();
      current.edited.push_back(new_needs);
    }
  }
  return keeps_versions(solution, version_changes);
}

uint64_t slot_of(const core::Program& program, const NeedRules& rules) {
  return mix(program.key, fingerprint_of(rules.copy_suffix));
}

Fingerprint all_but_bodies(const core::Program& program, const Closure& closure, const NeedRules& rules) {
  return mix(program.ids, program.types->fingerprint, program.opening.index, program.library.index,
             closure.fingerprint(), closure.roots().size(), rules.fingerprint);
}

}  // namespace

NeedSolution::NeedSolution(const core::Program& solved, const Closure& closure, const NeedRules& rules)
    : program(solved), own_needs(solved.places->size()) {
  NeedGraph graph = NeedGraph::of_program(program, closure, rules);
  instances = std::move(graph.instances);
  origins = std::move(graph.origins);
  needs = spread(std::move(graph.seeds), graph.edges, rules.by_mention, origins);
  is_exact = graph.is_exact;
  for (const Instance& instance : instances) {
    if (instance.is_higher_order()) {
      ++versions[counted_version(instance, needs)];
    } else {
      own_needs[program.places->at(instance.definition->id).ordinal] = needs[instance.first + Flow::kOwn];
    }
  }
}

CurrentNeeds::CurrentNeeds(const core::Program& program, const Closure& closure, const NeedRules& rules) {
  auto known = program.memos->latest<NeedSolution>(kNeeds, slot_of(program, rules));
  solution = std::move(known.value);
  if (!solution || known.stamp != all_but_bodies(program, closure, rules) ||
      !follow_edits(*this, program, closure, rules))
    solve(program, closure, rules);
}

void CurrentNeeds::solve(const core::Program& program, const Closure& closure, const NeedRules& rules) {
  solution = std::make_shared<const NeedSolution>(program, closure, rules);
  edited.clear();
  keeps_order = true;
  program.memos->count_run(kNeeds);
  program.memos->put(kNeeds, slot_of(program, rules), all_but_bodies(program, closure, rules), solution);
}

}  // namespace codex::threading
