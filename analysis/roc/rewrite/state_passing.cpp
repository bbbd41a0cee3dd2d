#include "roc/rewrite/state_passing.h"

#include <algorithm>
#include <utility>

#include "base/fuel.h"
#include "roc/rewrite/guards.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::LocalId;
using core::parts_of;
using Steps = std::vector<Expr>;

constexpr std::string_view kCurrentState = "the current state";

bool is_current_state(const Expr& expr) { return expr.is(Kind::Builtin) && expr.name.is(kCurrentState); }

bool short_circuits(const Expr& expr) {
  return expr.is(Kind::Binary) && (expr.op == core::Op::And || expr.op == core::Op::Or);
}

class Passer {
 public:
  Passer(core::Definition& definition, const PassedState& state) : definition_(definition), state_(state) {}

  LocalId new_state() { return Builder(definition_, {}).new_local(state_.name, state_.type); }

  /// An expression for `(state, expr)`, from the state in `start`.
  Expr paired(Expr expr, LocalId start) {
    const LocalId outer = std::exchange(current_, start);
    Steps steps;
    Expr result = tail(std::move(expr), steps);
    current_ = outer;
    return sequence(std::move(steps), std::move(result));
  }

  /// For an expression that leaves the state as it is.
  void pass_unchanged(Expr& expr) {
    if (is_current_state(expr)) expr = at(expr).local(current_);
    if (!expr.is(Kind::Lambda) || !state_.takes_state(expr)) {
      for (Expr& part : expr.parts) pass_unchanged(part);
      return;
    }
    const LocalId parameter = new_state();
    expr.parts.back() = paired(std::move(expr.parts.back()), parameter);
    expr.parts.insert(expr.parts.begin(), at(expr).bind(parameter));
  }

 private:
  Builder at(const Expr& expr) { return {definition_, expr.span}; }
  bool is_stateful_call(const Expr& expr) const { return expr.is(Kind::Call) && state_.takes_state(expr); }

  bool touches(const Expr& expr) {
    fuel_.spend();
    return !expr.is(Kind::Lambda) && (is_stateful_call(expr) || touches_from(expr, 0));
  }

  bool touches_from(const Expr& expr, size_t first) {
    return std::any_of(expr.parts.begin() + static_cast<ptrdiff_t>(first), expr.parts.end(),
                       [&](const Expr& part) { return touches(part); });
  }

  /// Whether a part that may not run touches the state.
  bool branches_on_state(const Expr& expr) {
    return (expr.is(Kind::If) || expr.is(Kind::Match) || short_circuits(expr)) && touches_from(expr, 1);
  }

  Expr tail(Expr expr, Steps& steps) {
    const Builder build = at(expr);
    if (expr.is(Kind::Block) && !expr.parts.empty()) {
      statements(expr, steps);
      return tail(std::move(expr.parts.back()), steps);
    }
    if (is_stateful_call(expr)) {
      operands(expr, steps);
      expr.parts.insert(expr.parts.begin() + 1, build.local(current_));
    } else if (branches_on_state(expr)) {
      if (short_circuits(expr)) expr = as_conditional(std::move(expr));
      if (expr.is(Kind::Match)) split_at_stateful_guard(expr, steps);
      expr.parts[0] = value(std::move(expr.parts[0]), steps);
      for (size_t at = 1; at < expr.parts.size(); ++at) branch(expr.parts[at]);
    } else {
      Expr result = value(std::move(expr), steps);
      return pair(build, build.local(current_), std::move(result));
    }
    expr.type = pair_type(state_.type, expr.type);
    return expr;
  }

  void branch(Expr& part) {
    Expr& body = part.is(Kind::Arm) ? part.parts[1] : part;
    body = paired(std::move(body), current_);
    part.type = body.type;
    if (part.is(Kind::Arm) && part.parts.size() == 3) pass_unchanged(part.parts[2]);
  }

  /// What is left of `expr` once `steps` have run. It does not touch the state.
  Expr value(Expr expr, Steps& steps) {
    const Builder build = at(expr);
    if (!touches(expr)) {
      pass_unchanged(expr);
    } else if (expr.is(Kind::Block)) {
      statements(expr, steps);
      return value(std::move(expr.parts.back()), steps);
    } else if (is_stateful_call(expr) || branches_on_state(expr)) {
      const LocalId result = build.new_local({}, expr.type);
      bind_pair(build.bind(result), std::move(expr), steps);
      return build.local(result);
    } else {
      operands(expr, steps);
    }
    return expr;
  }

  /// The one place that moves on to the next state.
  void bind_pair(Expr pattern, Expr expr, Steps& steps) {
    const Builder build = at(expr);
    Expr both = tail(std::move(expr), steps);
    current_ = new_state();
    steps.push_back(
        build.node(Kind::Let, Type::nothing(),
                   parts_of(pair_pattern(build, build.bind(current_), std::move(pattern)), std::move(both))));
  }

  void statements(Expr& block, Steps& steps) {
    for (size_t at = 0; at + 1 < block.parts.size(); ++at) statement(std::move(block.parts[at]), steps);
  }

  void statement(Expr step, Steps& steps) {
    const Builder build = at(step);
    Expr& computed = step.is(Kind::Let) ? step.parts[1] : step;
    if (computed.is(Kind::Block) && touches(computed)) {
      statements(computed, steps);
      computed = Expr(std::move(computed.parts.back()));
      statement(std::move(step), steps);
    } else if (is_stateful_call(computed) || branches_on_state(computed)) {
      Expr pattern = step.is(Kind::Let) ? std::move(step.parts[0]) : build.node(Kind::Wildcard, step.type);
      bind_pair(std::move(pattern), std::move(computed), steps);
    } else {
      computed = value(std::move(computed), steps);
      steps.push_back(std::move(step));
    }
  }

  void operands(Expr& expr, Steps& steps) {
    size_t hoisted = expr.parts.size();
    while (hoisted > 0 && !touches(expr.parts[hoisted - 1])) --hoisted;
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      Expr& operand = expr.parts[at].is(Kind::FieldValue) ? expr.parts[at].parts[0] : expr.parts[at];
      if (is_current_state(operand)) continue;
      operand = value(std::move(operand), steps);
      if (at + 1 < hoisted && state_.is_ordered(operand))
        operand = held(definition_, std::move(operand), steps);
    }
    for (Expr& operand : expr.parts) {
      if (is_current_state(operand)) pass_unchanged(operand);
    }
  }

  Expr as_conditional(Expr expr) {
    const Builder build = at(expr);
    Expr decided = build.boolean(expr.op == core::Op::Or);
    if (expr.op == core::Op::Or) std::swap(decided, expr.parts[1]);
    return build.conditional(std::move(expr.parts[0]), std::move(expr.parts[1]), std::move(decided));
  }

  /// A Roc guard cannot hand on a state.
  void split_at_stateful_guard(Expr& match, Steps& steps) {
    const auto first = std::find_if(match.parts.begin() + 1, match.parts.end(), [&](const Expr& arm) {
      return arm.parts.size() == 3 && touches(arm.parts[2]);
    });
    if (first == match.parts.end()) return;
    match.parts[0] = held(definition_, value(std::move(match.parts[0]), steps), steps);
    move_guard_into_if(definition_, match, static_cast<size_t>(first - match.parts.begin()));
  }

  core::Definition& definition_;
  const PassedState& state_;
  LocalId current_ = 0;
  Fuel fuel_;
};

}  // namespace

Expr current_state(const Builder& build, Type type) {
  return build.named(Kind::Builtin, type, Name::of(kCurrentState));
}

LocalId pass_state(core::Definition& definition, const PassedState& state, bool threaded) {
  Passer passer(definition, state);
  if (!threaded) {
    passer.pass_unchanged(definition.body);
    return 0;
  }
  const LocalId parameter = passer.new_state();
  definition.body = passer.paired(std::move(definition.body), parameter);
  return parameter;
}

}  // namespace codex::roc
