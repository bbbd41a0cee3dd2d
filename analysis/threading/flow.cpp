#include "threading/flow.h"

#include <algorithm>

namespace codex::threading {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;

bool is_wrapper(Type type) {
  return type.is(TypeKind::Effectful) || type.is(TypeKind::Linear) || type.is(TypeKind::Unit);
}

Slots unwrapped(Slots slots) {
  while (is_wrapper(slots.type)) slots.type = slots.type->arguments[0];
  return slots;
}

class FlowBuilder {
 public:
  FlowBuilder(const core::Definition& definition, const NeedRules& rules, Flow& flow)
      : rules_(rules), flow_(flow) {
    flow.size = Flow::kOwn + 1;
    const Slots signature = allocate(definition.type);
    for (const core::Local& local : definition.locals) locals_.push_back(allocate(local.type));
    spare_ = flow.size;
    core::walk(definition.body, [&](const Expr& expr) { spare_ += count_arrows(expr.type); });

    if (definition.type.is(TypeKind::Effectful)) seed(Flow::kOwn, rules.of_row(definition.type->row));
    for (uint32_t at = 0; at < definition.arity && signature.after(at).is_arrow(); ++at) {
      same(signature.after(at).parameter(), locals_[at]);
      if (at + 1 < definition.arity) continue;
      flow.edges.push_back({Flow::kOwn, signature.after(at).first});
      flow.edges.push_back({signature.after(at).first, Flow::kOwn});
    }
    same(signature.after(definition.arity), visit(definition.body, Flow::kOwn));
    flow.size = spare_;
  }

 private:
  Slots allocate(Type type) {
    const Slots slots{type, flow_.size};
    each_arrow(slots, [&](Slots arrow) {
      seed(arrow.first, rules_.of_row(arrow.type->row));
      ++flow_.size;
    });
    return unwrapped(slots);
  }

  void seed(Slot slot, Needs needs) {
    if (needs != 0) flow_.seeds.emplace_back(slot, needs);
  }

  void same(Slots a, Slots b) { Linker(flow_.edges).link(a, b); }

  static Slots argument_of(Slots container) {
    return container.type->arguments.empty() ? Slots{} : Slots{container.type->arguments[0], container.first};
  }

  void use_field(Slots owner, int64_t constructor, int64_t field, Slots value) {
    if (count_arrows(value.type) == 0 && count_arrows(owner.type) == 0) return;
    flow_.field_uses.push_back(
        {owner, static_cast<uint32_t>(constructor), static_cast<uint32_t>(field), value});
  }

  Slots visit(const Expr& expr, Slot context) {
    const Slots self = allocate(expr.type);
    if (expr.is(Kind::Lambda) || expr.is(Kind::Lazy)) {
      function(expr, self, context);
      return self;
    }
    if (expr.is(Kind::Clause) && rules_.by_mention != 0) {
      flow_.edges.push_back({spare_, context});
      flow_.operation_uses.push_back({expr.name, context = spare_++, true});
    }
    std::vector<Slots> parts;
    parts.reserve(expr.parts.size());
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      Slot inner = context;
      if (const Needs supplied = rules_.supplied(expr, at))
        flow_.edges.push_back({inner = spare_++, context, ~supplied});
      parts.push_back(visit(expr.parts[at], inner));
      if (expr.is(Kind::Match) && at > 0) same(parts[0], arm_pattern_);
    }
    relate(expr, self, parts, context);
    return self;
  }

  void function(const Expr& expr, Slots self, Slot context) {
    const size_t arity = std::max<size_t>(expr.parts.size() - 1, 1);
    const Slot own = self.after(arity - 1).is_arrow() ? self.after(arity - 1).first : spare_++;
    for (size_t at = 0; at + 1 < expr.parts.size(); ++at) {
      const Slots parameter = visit(expr.parts[at], own);
      if (self.after(at).is_arrow()) same(self.after(at).parameter(), parameter);
    }
    // What the body itself needs is kept apart from what other functions of this type need.
    const Slot body = spare_++;
    same(self.after(arity), visit(expr.parts.back(), body));
    flow_.edges.push_back({body, own});
    if (rules_.by_mention != 0) flow_.edges.push_back({body, context, rules_.by_mention});
  }

  void leaf(const Expr& expr, Slots self, Slot context) {
    const NeedRules::Leaf leaf = rules_.of_leaf(expr);
    const bool waits = leaf.arity > 0 && self.after(leaf.arity - 1).is_arrow();
    const Slot own = waits ? self.after(leaf.arity - 1).first : context;
    seed(own, leaf.needs);
    seed(context, leaf.needs & rules_.by_mention);
    if (expr.is(Kind::Operation)) flow_.operation_uses.push_back({expr.name, context});

    // A builtin may hand a function on to any other place in its type that has the same shape.
    std::vector<Slots> functions;
    const auto collect = [&](Slots arrow) { functions.push_back(arrow); };
    for (size_t at = 0; at < leaf.arity && self.after(at).is_arrow(); ++at)
      each_arrow(self.after(at).parameter(), collect);
    const size_t parameters = functions.size();
    if (waits) each_arrow(self.after(leaf.arity), collect);
    for (size_t at = 0; at < parameters; ++at) {
      for (size_t other = 0; other < functions.size(); ++other) {
        if (other != at && count_arrows(functions[other].type) == count_arrows(functions[at].type))
          same(functions[at], functions[other]);
      }
    }
    if (parameters > 0 && expr.name.is("force")) flow_.edges.push_back({functions[0].first, own});
  }

  void relate(const Expr& expr, Slots self, const std::vector<Slots>& parts, Slot context) {
    switch (expr.kind) {
      case Kind::Local:
      case Kind::Bind: same(self, locals_[expr.local()]); break;
      case Kind::Global: flow_.uses.push_back({expr.definition, self, context}); break;
      case Kind::Builtin:
      case Kind::Operation: leaf(expr, self, context); break;
      case Kind::Constructor: {
        const size_t arity = check::signature_of(expr.type).parameters.size();
        for (size_t at = 0; at < arity; ++at)
          use_field(self.after(arity), expr.number, static_cast<int64_t>(at), self.after(at).parameter());
        break;
      }
      case Kind::ConstructorPattern:
        for (size_t at = 0; at < parts.size(); ++at)
          use_field(self, expr.number, static_cast<int64_t>(at), parts[at]);
        break;
      case Kind::Record:
        for (size_t at = 0; at < parts.size(); ++at) use_field(self, 0, expr.parts[at].number, parts[at]);
        break;
      case Kind::Field: use_field(parts[0], 0, expr.number, self); break;
      case Kind::FieldStore:
        use_field(parts[0], 0, expr.number, parts[1]);
        same(self, parts[0]);
        break;
      case Kind::Call: {
        Slots callee = parts[0];
        for (size_t at = 1; at < parts.size() && callee.is_arrow(); ++at, callee = callee.after(1)) {
          same(callee.parameter(), parts[at]);
          flow_.edges.push_back({callee.first, context});
        }
        same(callee, self);
        break;
      }
      case Kind::List:
        for (const Slots element : parts) same(argument_of(self), element);
        break;
      case Kind::Binary:
        if (expr.op != core::Op::Cons && expr.op != core::Op::Append) break;
        same(expr.op == core::Op::Cons ? argument_of(self) : self, parts[0]);
        same(self, parts[1]);
        break;
      case Kind::ConsPattern:
        same(argument_of(self), parts[0]);
        same(self, parts[1]);
        break;
      case Kind::Let: same(parts[0], parts[1]); break;
      case Kind::Arm:
        arm_pattern_ = parts[0];
        same(self, parts[1]);
        break;
      case Kind::If:
      case Kind::Match:
      case Kind::Try:
        for (size_t at = 1; at < parts.size(); ++at) same(self, parts[at]);
        break;
      case Kind::Handle: same(self, parts[0]); break;
      case Kind::Block:
      case Kind::Retype:
      case Kind::FieldValue:
      case Kind::Timeout:
        if (!parts.empty()) same(self, parts.back());
        break;
      default: break;
    }
  }

  const NeedRules& rules_;
  Flow& flow_;
  std::vector<Slots> locals_;
  /// The next slot that belongs to no type.
  Slot spare_ = 0;
  /// Of the Arm that was visited last.
  Slots arm_pattern_;
};

}  // namespace

uint32_t count_arrows(Type type) {
  const check::TypeData& data = *type;
  uint32_t count = data.kind == TypeKind::Function ? 1 : 0;
  for (const Type argument : data.arguments) count += count_arrows(argument);
  return count;
}

Slots Slots::after(size_t arguments) const {
  Slots rest = unwrapped(*this);
  for (; arguments > 0 && rest.is_arrow(); --arguments) {
    rest = unwrapped({rest.type->arguments[1], rest.first + 1 + count_arrows(rest.type->arguments[0])});
  }
  return arguments == 0 ? rest : Slots{};
}

std::vector<Needs> spread(std::vector<Needs> needs, const std::vector<FlowEdge>& edges, Needs by_mention,
                          std::span<DefId> origins) {
  std::vector<uint32_t> first_edge(needs.size() + 1);
  for (const FlowEdge& edge : edges) ++first_edge[edge.from];
  for (size_t at = 1; at < first_edge.size(); ++at) first_edge[at] += first_edge[at - 1];
  std::vector<const FlowEdge*> by_source(edges.size());
  for (const FlowEdge& edge : edges) by_source[--first_edge[edge.from]] = &edge;

  std::vector<Slot> queue;
  for (Slot slot = 0; slot < needs.size(); ++slot) {
    if (needs[slot] != 0) queue.push_back(slot);
  }
  for (size_t next = 0; next < queue.size(); ++next) {
    const Slot from = queue[next];
    for (uint32_t at = first_edge[from]; at < first_edge[from + 1]; ++at) {
      const FlowEdge& edge = *by_source[at];
      const Needs arriving = needs[from] & edge.mask;
      const bool explains = (arriving & by_mention) != 0 && origins[from] && !origins[edge.to];
      if (explains) origins[edge.to] = origins[from];
      if (explains || (arriving & ~needs[edge.to]) != 0) queue.push_back(edge.to);
      needs[edge.to] |= arriving;
    }
  }
  return needs;
}

void Linker::link(Slots general, Slots instance) {
  general = unwrapped(general);
  instance = unwrapped(instance);
  if (count_arrows(instance.type) == 0) return;
  if (general.type.is(TypeKind::Variable)) {
    const auto known = std::find_if(variables_.begin(), variables_.end(),
                                    [&](const auto& bound) { return bound.first == general.type->name; });
    if (known == variables_.end()) {
      variables_.emplace_back(general.type->name, instance);
    } else {
      Linker(edges_).link(known->second, instance);
    }
    return;
  }
  const auto& wanted = general.type->arguments;
  const auto& found = instance.type->arguments;
  if (general.type->kind != instance.type->kind || wanted.size() != found.size()) return;
  if (general.is_arrow()) {
    edges_.push_back({general.first, instance.first});
    edges_.push_back({instance.first++, general.first++});
  }
  for (size_t at = 0; at < wanted.size(); ++at) {
    link({wanted[at], general.first}, {found[at], instance.first});
    general.first += count_arrows(wanted[at]);
    instance.first += count_arrows(found[at]);
  }
}

Flow::Flow(const core::Definition& definition, const NeedRules& rules)
    : arrows(count_arrows(definition.type)) {
  const FlowBuilder builder(definition, rules, *this);
}

}  // namespace codex::threading
