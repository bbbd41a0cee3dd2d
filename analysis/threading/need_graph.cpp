#include "threading/need_graph.h"

#include <algorithm>
#include <unordered_map>

#include "base/fuel.h"

namespace codex::threading {
namespace {

constexpr db::Query kFlow{"flow"};
// Past either limit the mentions of a definition share one instance, which is sound but less exact.
constexpr uint32_t kMaxDepth = 12;
constexpr size_t kMaxSlots = 4'000'000;

Slots moved(Slots slots, Slot by) { return {slots.type, slots.first + by}; }

using Instance = NeedGraph::Instance;
constexpr uint32_t kNone = NeedGraph::kNone;

class GraphBuilder {
 public:
  GraphBuilder(const core::Program& program, const Closure& closure, const NeedRules& rules)
      : program_(program), closure_(closure), rules_(rules), known_(program.places->size()) {}

  NeedGraph of_program();
  NeedGraph of_definition(const core::DefinitionPtr& definition);

 private:
  /// Of one definition.
  struct Known {
    std::shared_ptr<const Flow> flow;
    uint32_t arity = 0;
    /// The instance that all mentions share, where there is one.
    uint32_t shared = kNone;
  };

  void add_declared_slots();
  uint32_t instance_for(const core::DefinitionPtr& definition, Known& known, uint32_t caller, bool reached);
  uint32_t instance_for(core::Program::Place place, uint32_t caller, bool reached) {
    return instance_for(program_.files[place.file]->definitions[place.position], known_[place.ordinal],
                        caller, reached);
  }
  void connect(uint32_t index);
  void connect_use(const Flow::Use& use, Slot first, const Instance& callee, const Known& known);
  void connect_field(const Flow::FieldUse& use, Slot first);

  const core::Program& program_;
  const Closure& closure_;
  const NeedRules& rules_;
  NeedGraph graph_;
  std::vector<Instance>& instances_ = graph_.instances;
  std::vector<Needs>& needs_ = graph_.seeds;
  std::vector<DefId>& origins_ = graph_.origins;
  std::vector<FlowEdge>& edges_ = graph_.edges;
  /// By ordinal.
  std::vector<Known> known_;
  /// Where the slots of a declared type's fields start, all constructors in order.
  std::unordered_map<Name, Slot> types_;
  /// What performing each operation needs by mention: what any of its clauses does.
  std::unordered_map<Name, Slot> operations_;
};

void GraphBuilder::add_declared_slots() {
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

NeedGraph GraphBuilder::of_program() {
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
  return std::move(graph_);
}

NeedGraph GraphBuilder::of_definition(const core::DefinitionPtr& definition) {
  instance_for(definition, known_[program_.places->at(definition->id).ordinal], kNone,
               closure_.reached(definition->id));
  for (uint32_t at = 0; at < instances_.size(); ++at) {
    if (at == 0 || instances_[at].is_higher_order()) connect(at);
  }
  return std::move(graph_);
}

uint32_t GraphBuilder::instance_for(const core::DefinitionPtr& definition, Known& known, uint32_t caller,
                                    bool reached) {
  if (!known.flow) {
    known.arity = definition->arity;
    known.flow = program_.memos->get<Flow>(kFlow, mix(program_.key, definition->id.index),
                                           mix(definition->fingerprint, rules_.fingerprint),
                                           [&] { return Flow(*definition, rules_); });
  }
  const uint32_t depth =
      caller != kNone && known.flow->arrows > known.arity ? instances_[caller].depth + 1 : 0;
  for (uint32_t outer = caller; depth > 0 && outer != kNone; outer = instances_[outer].parent) {
    if (instances_[outer].definition == definition) return outer;
  }
  const auto index = static_cast<uint32_t>(instances_.size());
  const bool is_shared = depth == 0 || depth > kMaxDepth || needs_.size() > kMaxSlots;
  graph_.is_exact &= !is_shared || depth == 0;
  if (is_shared && known.shared != kNone) return known.shared;
  if (is_shared) known.shared = index;
  const auto first = static_cast<Slot>(needs_.size());
  needs_.resize(first + known.flow->size);
  origins_.resize(needs_.size());
  instances_.push_back(
      {definition, known.flow, first, reached, is_shared ? kNone : caller, is_shared ? 0 : depth});
  return index;
}

void GraphBuilder::connect(uint32_t index) {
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
  graph_.stands_apart &= flow->operation_uses.empty();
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

void GraphBuilder::connect_use(const Flow::Use& use, Slot first, const Instance& callee, const Known& known) {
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

void GraphBuilder::connect_field(const Flow::FieldUse& use, Slot first) {
  const check::TypeDeclaration* type = program_.type(use.owner.type->name);
  if (type == nullptr) return;
  size_t position = use.field;
  for (size_t at = 0; at < use.constructor && at < type->constructors.size(); ++at)
    position += type->constructors[at].fields.size();
  const std::vector<check::Type> fields = core::all_field_types(*type);
  if (position >= fields.size()) return;
  graph_.stands_apart &= count_arrows(fields[position]) == 0;
  Slot slot = types_[type->name];
  for (size_t at = 0; at < position; ++at) slot += count_arrows(fields[at]);

  std::vector<check::Type> variables;
  for (const Name parameter : type->parameters) variables.push_back(check::Type::variable(parameter));
  Linker linker(edges_);
  linker.link({check::Type::named(type->name, variables), 0}, moved(use.owner, first));
  linker.link({fields[position], slot}, moved(use.value, first));
}

}  // namespace

NeedGraph NeedGraph::of_program(const core::Program& program, const Closure& closure,
                                const NeedRules& rules) {
  return GraphBuilder(program, closure, rules).of_program();
}

NeedGraph NeedGraph::of_definition(const core::Program& program, const Closure& closure,
                                   const NeedRules& rules, const core::DefinitionPtr& definition) {
  return GraphBuilder(program, closure, rules).of_definition(definition);
}

Fingerprint NeedGraph::Instance::digest(const std::vector<Needs>& needs, uint32_t slots) const {
  Fingerprint digest = 0;
  for (Slot slot = 0; slot < slots; ++slot) {
    if (const Needs each = needs[first + slot]) digest = mix(digest, slot, each);
  }
  return digest;
}

}  // namespace codex::threading
