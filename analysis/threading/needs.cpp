#include "threading/needs.h"

#include <algorithm>
#include <unordered_map>

#include "base/fuel.h"

namespace codex::threading {
namespace {

constexpr db::Query kFlow{"flow"};
constexpr db::Query kNeeds{"needs"};
// Past either limit the mentions of a definition share one instance, which is sound but less exact.
constexpr uint32_t kMaxDepth = 12;
constexpr size_t kMaxSlots = 4'000'000;

Slots moved(Slots slots, Slot by) { return {slots.type, slots.first + by}; }

}  // namespace

class NeedSolution::Solver {
 public:
  Solver(const core::Program& program, const Closure& closure, const NeedRules& rules, NeedSolution& solution)
      : program_(program),
        closure_(closure),
        rules_(rules),
        instances_(solution.instances_),
        needs_(solution.needs_),
        origins_(solution.origins_),
        known_(program.places->size()) {}

  void solve();

 private:
  /// Of one definition.
  struct Known {
    std::shared_ptr<const Flow> flow;
    uint32_t arity = 0;
    /// The instance that all mentions share, where there is one.
    uint32_t shared = kNone;
  };

  void add_declared_slots();
  uint32_t instance_for(core::Program::Place place, uint32_t caller, bool reached);
  void connect(uint32_t index);
  void connect_use(const Flow::Use& use, Slot first, const Instance& callee, const Known& known);
  void connect_field(const Flow::FieldUse& use, Slot first);
  void propagate();

  const core::Program& program_;
  const Closure& closure_;
  const NeedRules& rules_;
  std::vector<Instance>& instances_;
  std::vector<Needs>& needs_;
  std::vector<DefId>& origins_;
  /// By ordinal.
  std::vector<Known> known_;
  /// Where the slots of a declared type's fields start, all constructors in order.
  std::unordered_map<Name, Slot> types_;
  /// What performing each operation needs by mention: what any of its clauses does.
  std::unordered_map<Name, Slot> operations_;
  std::vector<FlowEdge> edges_;
};

std::shared_ptr<const NeedSolution> NeedSolution::of(const core::Program& program, const Closure& closure,
                                                     const NeedRules& rules) {
  const Fingerprint stamp =
      mix(program.fingerprint, closure.fingerprint(), closure.roots().size(), rules.fingerprint);
  return program.memos->get<NeedSolution>(kNeeds, mix(program.key, fingerprint_of(rules.copy_suffix)), stamp,
                                          [&] {
                                            NeedSolution solution;
                                            Solver(program, closure, rules, solution).solve();
                                            return solution;
                                          });
}

void NeedSolution::Solver::add_declared_slots() {
  for (const check::TypeDeclaration& type : program_.types->all) {
    const auto first = static_cast<Slot>(needs_.size());
    for (const check::Type field : core::all_field_types(type)) {
      each_arrow({field, 0}, [&](Slots arrow) { needs_.push_back(rules_.of_row(arrow.type->row)); });
    }
    if (needs_.size() > first) types_[type.name] = first;
  }
  for (const check::EffectDeclaration& effect : program_.types->effects) {
    for (const check::Member& operation : effect.operations) {
      operations_[operation.name] = static_cast<Slot>(needs_.size());
      needs_.push_back(0);
    }
  }
  origins_.resize(needs_.size());
}

void NeedSolution::Solver::solve() {
  add_declared_slots();
  instances_.reserve(known_.size() + known_.size() / 4);
  uint32_t connected = 0;
  const auto connect_new = [&] {
    for (; connected < instances_.size(); ++connected) connect(connected);
  };
  for (const DefId root : closure_.roots()) instance_for(program_.places->at(root), kNone, true);
  connect_new();
  const auto first_unreached = static_cast<Slot>(needs_.size());
  for (const auto& file : program_.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      const core::Program::Place place = program_.places->at(definition->id);
      if (!known_[place.ordinal].flow) instance_for(place, kNone, false);
      connect_new();
    }
  }
  std::erase_if(edges_, [&](const FlowEdge& edge) {
    return edge.from >= first_unreached && edge.to < first_unreached;
  });
  propagate();
}

uint32_t NeedSolution::Solver::instance_for(core::Program::Place place, uint32_t caller, bool reached) {
  const core::DefinitionPtr& definition = program_.files[place.file]->definitions[place.position];
  Known& known = known_[place.ordinal];
  if (!known.flow) {
    known.arity = definition->arity;
    known.flow = program_.memos->get<Flow>(kFlow, mix(program_.key, definition->id.index),
                                           mix(definition->fingerprint, rules_.fingerprint),
                                           [&] { return Flow(*definition, rules_); });
  }
  const bool is_higher_order = known.flow->arrows > known.arity;
  const uint32_t depth = caller != kNone && is_higher_order ? instances_[caller].depth + 1 : 0;
  for (uint32_t outer = caller; depth > 0 && outer != kNone; outer = instances_[outer].parent) {
    if (instances_[outer].definition == definition) return outer;
  }
  const auto index = static_cast<uint32_t>(instances_.size());
  const bool is_shared = depth == 0 || depth > kMaxDepth || needs_.size() > kMaxSlots;
  if (is_shared && known.shared != kNone) return known.shared;
  if (is_shared) known.shared = index;
  const auto first = static_cast<Slot>(needs_.size());
  needs_.resize(first + known.flow->size);
  origins_.resize(needs_.size());
  instances_.push_back(
      {definition, known.flow, first, reached, is_shared ? kNone : caller, is_shared ? 0 : depth});
  return index;
}

void NeedSolution::Solver::connect(uint32_t index) {
  throw_if_cancelled();
  const Flow* flow = instances_[index].flow.get();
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

  std::vector<uint32_t> callees;
  callees.reserve(flow->uses.size());
  for (const Flow::Use& use : flow->uses) {
    const auto place = program_.places->find(use.callee);
    const bool exists = place != program_.places->end();
    callees.push_back(exists ? instance_for(place->second, index, instances_[index].reached) : kNone);
    if (exists) connect_use(use, first, instances_[callees.back()], known_[place->second.ordinal]);
  }
  instances_[index].callees = std::move(callees);
}

void NeedSolution::Solver::connect_use(const Flow::Use& use, Slot first, const Instance& callee,
                                       const Known& known) {
  const Slot own = callee.first + Flow::kOwn;
  const Slots used = moved(use.at, first);
  const uint32_t arity = known.arity;
  // One way only: a definition does not take on the needs of the functions that it is stored with.
  const auto run_by = [&](Slot arrow) { edges_.push_back({own, arrow}); };
  if (known.flow->arrows == arity && use.arrows == arity) {
    // No function goes in or out, as in most calls.
    if (arity > 0) run_by(used.first + arity - 1);
  } else {
    const Slots declared{callee.definition->type, own + 1};
    Linker linker(edges_);
    for (uint32_t at = 0; at < arity && declared.after(at).is_arrow() && used.after(at).is_arrow(); ++at) {
      linker.link(declared.after(at).parameter(), used.after(at).parameter());
      if (at + 1 == arity) run_by(used.after(at).first);
    }
    linker.link(declared.after(arity), used.after(arity));
  }
  const Needs at_mention = arity == 0 ? kAllNeeds : rules_.by_mention;
  if (at_mention != 0) edges_.push_back({own, use.context + first, at_mention});
}

void NeedSolution::Solver::connect_field(const Flow::FieldUse& use, Slot first) {
  const check::TypeDeclaration* type = program_.type(use.owner.type->name);
  if (type == nullptr) return;
  size_t position = use.field;
  for (size_t at = 0; at < use.constructor && at < type->constructors.size(); ++at)
    position += type->constructors[at].fields.size();
  const std::vector<check::Type> fields = core::all_field_types(*type);
  if (position >= fields.size()) return;
  Slot slot = types_[type->name];
  for (size_t at = 0; at < position; ++at) slot += count_arrows(fields[at]);

  std::vector<check::Type> variables;
  for (const Name parameter : type->parameters) variables.push_back(check::Type::variable(parameter));
  Linker linker(edges_);
  linker.link({check::Type::named(type->name, variables), 0}, moved(use.owner, first));
  linker.link({fields[position], slot}, moved(use.value, first));
}

void NeedSolution::Solver::propagate() {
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
