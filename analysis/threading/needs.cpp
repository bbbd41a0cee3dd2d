#include "threading/needs.h"

#include <algorithm>
#include <unordered_set>

#include "base/fuel.h"

namespace codex::threading {
namespace {

constexpr db::Query kFlow{"flow"};
// Past either limit the mentions of a definition share one instance, which is sound but less exact.
constexpr uint32_t kMaxDepth = 12;
constexpr size_t kMaxSlots = 4'000'000;

bool is_higher_order(const core::Definition& definition) {
  return count_arrows(definition.type) > definition.arity;
}

Slots moved(Slots slots, Slot by) { return {slots.type, slots.first + by}; }

}  // namespace

NeedSolution::NeedSolution(const core::Program& program, const Closure& closure, const NeedRules& rules)
    : program_(program), closure_(closure), rules_(rules) {
  for (const check::TypeDeclaration& type : program.types->all) {
    const auto first = static_cast<Slot>(needs_.size());
    for (const check::Type field : core::all_field_types(type)) {
      each_arrow({field, 0}, [&](Slots arrow) { needs_.push_back(rules.of_row(arrow.type->row)); });
    }
    if (needs_.size() > first) types_[type.name] = first;
  }
  for (const check::EffectDeclaration& effect : program.types->effects) {
    for (const check::Member& operation : effect.operations) {
      operations_[operation.name] = static_cast<Slot>(needs_.size());
      needs_.push_back(0);
    }
  }
  origins_.resize(needs_.size());

  uint32_t connected = 0;
  std::unordered_set<DefId> seen;
  const auto connect_new = [&] {
    for (; connected < instances_.size(); ++connected) {
      seen.insert(instances_[connected].definition->id);
      connect(connected);
    }
  };
  for (const DefId root : closure.roots()) instance_for(program.find_shared(root), kNone, true);
  connect_new();
  const auto first_unreached = static_cast<Slot>(needs_.size());
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!seen.contains(definition->id)) instance_for(definition, kNone, false);
      connect_new();
    }
  }
  std::erase_if(edges_, [&](const FlowEdge& edge) {
    return edge.from >= first_unreached && edge.to < first_unreached;
  });
  propagate();
}

uint32_t NeedSolution::instance_for(const core::DefinitionPtr& definition, uint32_t caller, bool reached) {
  const uint32_t depth = caller != kNone && is_higher_order(*definition) ? instances_[caller].depth + 1 : 0;
  for (uint32_t outer = caller; depth > 0 && outer != kNone; outer = instances_[outer].parent) {
    if (instances_[outer].definition == definition) return outer;
  }
  const auto index = static_cast<uint32_t>(instances_.size());
  const bool is_shared = depth == 0 || depth > kMaxDepth || needs_.size() > kMaxSlots;
  if (is_shared) {
    if (const auto [known, is_new] = shared_.try_emplace(definition->id, index); !is_new)
      return known->second;
  }
  auto flow = program_.memos->get<Flow>(kFlow, mix(program_.key, definition->id.index),
                                        mix(definition->fingerprint, rules_.fingerprint),
                                        [&] { return Flow(*definition, rules_); });
  const auto first = static_cast<Slot>(needs_.size());
  needs_.resize(first + flow->size);
  origins_.resize(needs_.size());
  instances_.push_back(
      {definition, std::move(flow), first, reached, is_shared ? kNone : caller, is_shared ? 0 : depth});
  return index;
}

void NeedSolution::connect(uint32_t index) {
  throw_if_cancelled();
  const std::shared_ptr<const Flow> flow = instances_[index].flow;
  const Slot first = instances_[index].first;
  const DefId id = instances_[index].definition->id;
  for (const FlowEdge& edge : flow->edges) edges_.push_back({edge.from + first, edge.to + first, edge.mask});
  for (const auto& [slot, needs] : flow->seeds) {
    needs_[first + slot] |= needs;
    if ((needs & rules_.by_mention) != 0 && closure_.threaded(id)) origins_[first + slot] = id;
  }
  if (closure_.threaded(id) && rules_.by_mention != 0) origins_[first + Flow::kOwn] = id;
  for (const Flow::FieldUse& use : flow->field_uses) connect_field(use, first);
  for (const Flow::OperationUse& use : flow->operation_uses) {
    const auto operation = operations_.find(use.operation);
    if (operation == operations_.end()) continue;
    FlowEdge& edge = edges_.emplace_back(FlowEdge{operation->second, use.slot + first, rules_.by_mention});
    if (use.is_clause) std::swap(edge.from, edge.to);
  }

  for (const Flow::Use& use : flow->uses) {
    const core::DefinitionPtr callee = program_.find_shared(use.callee);
    const uint32_t target = callee ? instance_for(callee, index, instances_[index].reached) : kNone;
    instances_[index].callees.push_back(target);
    if (target == kNone) continue;
    const Slot own = instances_[target].first + Flow::kOwn;
    const Slots declared{callee->type, own + 1};
    const Slots used = moved(use.at, first);
    Linker linker(edges_);
    for (uint32_t at = 0; at < callee->arity && declared.after(at).is_arrow() && used.after(at).is_arrow();
         ++at) {
      linker.link(declared.after(at).parameter(), used.after(at).parameter());
      // One way only: a definition does not take on the needs of the functions that it is stored with.
      if (at + 1 == callee->arity) edges_.push_back({own, used.after(at).first});
    }
    linker.link(declared.after(callee->arity), used.after(callee->arity));
    const Needs at_mention = callee->arity == 0 ? kAllNeeds : rules_.by_mention;
    if (at_mention != 0) edges_.push_back({own, use.context + first, at_mention});
  }
}

void NeedSolution::connect_field(const Flow::FieldUse& use, Slot first) {
  const check::TypeDeclaration* type = program_.type(use.owner.type->name);
  if (type == nullptr) return;
  size_t position = use.field;
  for (size_t at = 0; at < use.constructor && at < type->constructors.size(); ++at)
    position += type->constructors[at].fields.size();
  const std::vector<check::Type> fields = core::all_field_types(*type);
  if (position >= fields.size()) return;
  Slot slot = first_of_type(type->name);
  for (size_t at = 0; at < position; ++at) slot += count_arrows(fields[at]);

  std::vector<check::Type> variables;
  for (const Name parameter : type->parameters) variables.push_back(check::Type::variable(parameter));
  Linker linker(edges_);
  linker.link({check::Type::named(type->name, variables), 0}, moved(use.owner, first));
  linker.link({fields[position], slot}, moved(use.value, first));
}

Slot NeedSolution::first_of_type(Name type) const {
  const auto found = types_.find(type);
  return found != types_.end() ? found->second : kNone;
}

void NeedSolution::propagate() {
  std::vector<uint32_t> first_edge(needs_.size() + 1);
  for (const FlowEdge& edge : edges_) ++first_edge[edge.from];
  for (size_t at = 1; at < first_edge.size(); ++at) first_edge[at] += first_edge[at - 1];
  std::vector<const FlowEdge*> by_source(edges_.size());
  for (const FlowEdge& edge : edges_) by_source[--first_edge[edge.from]] = &edge;

  std::vector<Slot> queue;
  for (Slot slot = 0; slot < needs_.size(); ++slot) {
    if (needs_[slot] != 0) queue.push_back(slot);
  }
  for (size_t next = 0; next < queue.size(); ++next) {
    const Slot from = queue[next];
    for (uint32_t at = first_edge[from]; at < first_edge[from + 1]; ++at) {
      const FlowEdge& edge = *by_source[at];
      const Needs arriving = needs_[from] & edge.mask;
      const bool explains = (arriving & rules_.by_mention) != 0 && origins_[from] && !origins_[edge.to];
      if (explains) origins_[edge.to] = origins_[from];
      if (explains || (arriving & ~needs_[edge.to]) != 0) queue.push_back(edge.to);
      needs_[edge.to] |= arriving;
    }
  }
}

}  // namespace codex::threading
