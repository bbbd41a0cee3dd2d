#include "threading/closure.h"

#include <algorithm>

#include "base/fuel.h"

namespace codex::threading {
namespace {

constexpr db::Query kClosure{"closure"};
constexpr uint32_t kFar = UINT32_MAX;

bool has_device_label(check::Type type) {
  static const Name device = Name::of("Device");
  for (; type.is(check::TypeKind::Function) || type.is(check::TypeKind::Effectful);
       type = type->arguments.back()) {
    for (const check::Label& label : type->row.labels) {
      if (label.name == device) return true;
    }
  }
  return false;
}

/// Stands for a call of a function value that threads the state, which only the caller's type shows.
constexpr Door kFunctionValue{"a function value", State::Mem, {}, 0};

bool has_state_label(const core::Definition& definition) {
  static const Name state = Name::of(kStateLabel);
  check::Type own = definition.type;
  for (uint32_t at = 1; at < definition.arity && own.is(check::TypeKind::Function); ++at)
    own = own->arguments[1];
  if (definition.arity == 0 && !own.is(check::TypeKind::Effectful)) return false;
  return std::any_of(own->row.labels.begin(), own->row.labels.end(),
                     [](const check::Label& label) { return label.name == state; });
}

}  // namespace

/// Works on the call graph by ordinal, in flat arrays.
class Closure::Solver {
 public:
  Solver(const core::Program& program, Closure& closure)
      : program_(program), closure_(closure), facts_(closure.facts_) {
    nodes_.reserve(facts_.size() + 1);
    for (const auto& file : program.files) {
      throw_if_cancelled();
      for (const core::DefinitionPtr& definition : file->definitions) add(*definition);
    }
    nodes_.push_back({.first_edge = static_cast<uint32_t>(edges_.size())});
    index_callers();
  }

  void reach(bool whole) {
    std::vector<uint32_t> queue;
    for (uint32_t at = 0; at < facts_.size(); ++at) {
      const core::Definition& definition = *nodes_[at].definition;
      const bool is_root =
          program_.opening ? definition.id == program_.opening : definition.id.file() == program_.library;
      if (!whole && !is_root) continue;
      closure_.roots_.push_back(definition.id);
      facts_[at].reached = true;
      queue.push_back(at);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      for (const Edge& edge : edges_of(queue[next])) {
        if (edge.door != nullptr || facts_[edge.callee].reached) continue;
        facts_[edge.callee].reached = true;
        facts_[edge.callee].caller = nodes_[queue[next]].definition->id;
        queue.push_back(edge.callee);
      }
    }
  }

  void thread() {
    const std::vector<uint32_t> to_memory =
        distances([](const Door& door) { return door.state != State::Device && !door.is_mark; });
    const std::vector<uint32_t> to_machine =
        distances([](const Door& door) { return door.state == State::Machine; });
    const State state = closure_.state_ = unit_state(to_memory, to_machine);
    const State memory = state == State::Machine ? State::Machine : State::Mem;
    const bool marks_count = state == State::Mem || state == State::Machine;

    const auto is_memory_door = [&](const Door& door) {
      return door.state != State::Device && (marks_count || !door.is_mark);
    };
    const auto is_device_door = [](const Door& door) { return door.state == State::Device; };
    const std::vector<uint32_t> to_any_memory = marks_count ? distances(is_memory_door) : to_memory;
    const std::vector<uint32_t> to_device = distances(is_device_door);
    for (uint32_t at = 0; at < facts_.size(); ++at) {
      if (nodes_[at].is_device) {
        facts_[at].state = State::Device;
        link(at, to_device, is_device_door);
      } else if (to_any_memory[at] != kFar && !(state == State::Device && facts_[at].reached)) {
        facts_[at].state = to_machine[at] != kFar ? State::Machine : memory;
        link(at, to_any_memory, is_memory_door);
      }
    }
  }

 private:
  struct Node {
    const core::Definition* definition = nullptr;
    uint32_t first_edge = 0;
    uint32_t first_caller = 0;
    bool is_device = false;
  };
  /// To a door, or else to a definition.
  struct Edge {
    const Door* door = nullptr;
    uint32_t callee = 0;
  };

  void add(const core::Definition& definition) {
    // Of two definitions with one id, which is an error, the program knows the first.
    if (program_.places->at(definition.id).ordinal != nodes_.size()) return;
    nodes_.push_back(
        {&definition, static_cast<uint32_t>(edges_.size()), 0, has_device_label(definition.type)});
    for (const core::Mention& mention : definition.mentions) {
      if (mention.kind != core::Kind::Global) {
        const Door* door = find_door(mention.name);
        if (door == nullptr) continue;
        doors_.emplace_back(nodes_.size() - 1, door);
        edges_.push_back({door});
      } else if (const auto place = program_.places->find(mention.definition);
                 place != program_.places->end()) {
        edges_.push_back({nullptr, place->second.ordinal});
      }
    }
    if (has_state_label(definition)) {
      doors_.emplace_back(nodes_.size() - 1, &kFunctionValue);
      edges_.push_back({&kFunctionValue});
    }
  }

  std::span<const Edge> edges_of(uint32_t at) const {
    return {edges_.data() + nodes_[at].first_edge, edges_.data() + nodes_[at + 1].first_edge};
  }

  void index_callers() {
    for (const Edge& edge : edges_) nodes_[edge.callee].first_caller += edge.door == nullptr ? 1 : 0;
    uint32_t total = 0;
    for (Node& node : nodes_) node.first_caller = total += node.first_caller;
    callers_.resize(total);
    for (uint32_t at = 0; at < facts_.size(); ++at) {
      for (const Edge& edge : edges_of(at)) {
        if (edge.door == nullptr) callers_[--nodes_[edge.callee].first_caller] = at;
      }
    }
  }

  /// For each definition, how many calls lie between it and the nearest such door.
  template <class Test>
  std::vector<uint32_t> distances(const Test& counts) const {
    std::vector<uint32_t> distance(facts_.size(), kFar);
    std::vector<uint32_t> queue;
    for (const auto& [user, door] : doors_) {
      if (distance[user] == 0 || !counts(*door)) continue;
      distance[user] = 0;
      queue.push_back(user);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      const uint32_t at = queue[next];
      for (uint32_t edge = nodes_[at].first_caller; edge < nodes_[at + 1].first_caller; ++edge) {
        if (distance[callers_[edge]] != kFar) continue;
        distance[callers_[edge]] = distance[at] + 1;
        queue.push_back(callers_[edge]);
      }
    }
    return distance;
  }

  template <class Test>
  void link(uint32_t at, const std::vector<uint32_t>& distance, const Test& counts) {
    if (distance[at] == kFar) return;
    for (const Edge& edge : edges_of(at)) {
      if (edge.door != nullptr && counts(*edge.door)) {
        facts_[at].door = edge.door;
        return;
      }
      if (edge.door == nullptr && distance[at] != 0 && distance[edge.callee] == distance[at] - 1) {
        facts_[at].callee = nodes_[edge.callee].definition->id;
        return;
      }
    }
  }

  State unit_state(const std::vector<uint32_t>& to_memory, const std::vector<uint32_t>& to_machine) const {
    State state = State::None;
    for (uint32_t at = 0; at < facts_.size(); ++at) {
      if (!facts_[at].reached) continue;
      if (nodes_[at].is_device) return State::Device;
      if (to_memory[at] == kFar || state == State::Machine) continue;
      state = to_machine[at] != kFar || program_.has_vmargs ? State::Machine : State::Mem;
    }
    return state;
  }

  const core::Program& program_;
  Closure& closure_;
  std::vector<Facts>& facts_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<uint32_t> callers_;
  std::vector<std::pair<uint32_t, const Door*>> doors_;
};

Closure::Closure(const core::Program& program, bool whole)
    : places_(program.places), facts_(program.places->size()) {
  Solver solver(program, *this);
  solver.reach(whole);
  solver.thread();
  fingerprint_ = mix(static_cast<uint64_t>(state_), program.ids);
  for (const Facts& each : facts_)
    fingerprint_ = mix(fingerprint_, static_cast<uint64_t>(each.state) * 2 + (each.reached ? 1 : 0));
}

const Closure::Facts& Closure::facts(DefId id) const {
  static const Facts unknown;
  const auto place = places_->find(id);
  return place != places_->end() ? facts_[place->second.ordinal] : unknown;
}

void Closure::thread_through(DefId id, DefId origin) {
  Facts& known = facts_[places_->at(id).ordinal];
  if (known.state != State::None) return;
  known.state = state_;
  known.callee = origin;
  fingerprint_ = mix(fingerprint_, id.index);
}

State Closure::state_of(DefId id) const { return facts(id).state; }

bool Closure::reached(DefId id) const { return facts(id).reached; }

const Door* Closure::door(const core::Expr& expr, State state) {
  if (!expr.is(core::Kind::Builtin) && !expr.is(core::Kind::Operation)) return nullptr;
  const Door* found = find_door(expr.name);
  return found != nullptr && found->serves(state) ? found : nullptr;
}

bool Closure::touches_state(const core::Expr& expr, State state) const {
  if (state == State::None) return false;
  if (expr.is(core::Kind::Global)) return threaded(expr.definition);
  return door(expr, state) != nullptr ||
         std::any_of(expr.parts.begin(), expr.parts.end(),
                     [&](const core::Expr& part) { return touches_state(part, state); });
}

std::vector<Step> Closure::chain_to_door(DefId id) const {
  std::vector<Step> chain;
  for (; facts(id).callee; id = facts(id).callee)
    chain.push_back({id, facts(id).callee, facts(id).callee.name()});
  if (facts(id).door == nullptr) return {};
  chain.push_back({id, {}, Name::of(facts(id).door->name)});
  return chain;
}

std::vector<Step> Closure::chain_from_root(DefId id) const {
  std::vector<Step> chain;
  for (; facts(id).caller; id = facts(id).caller) chain.push_back({facts(id).caller, id, id.name()});
  std::reverse(chain.begin(), chain.end());
  return chain;
}

std::vector<Name> Closure::via(DefId id) const {
  if (!threaded(id)) return {};
  std::vector<Name> names = {id.name()};
  for (const Step& step : chain_to_door(id)) names.push_back(step.name);
  return names;
}

std::shared_ptr<const Closure> closure(const core::Program& program, bool whole) {
  return program.memos->get<Closure>(kClosure, mix(program.key, whole ? 1 : 0), program.summary,
                                     [&] { return std::make_shared<const Closure>(program, whole); });
}

Site mention_of(const core::Program& program, const Step& step) {
  const core::Definition& from = *program.find(step.from);
  for (const core::Mention& mention : from.mentions) {
    if (mention.definition == step.to && mention.name == step.name) return from.site(mention.span);
  }
  return from.site(from.name_span);
}

}  // namespace codex::threading
