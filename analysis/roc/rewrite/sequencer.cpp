#include "roc/rewrite/sequencer.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "roc/rewrite/guards.h"
#include "roc/rewrite/marked_calls.h"

namespace codex::roc {

using core::Builder;
using core::Expr;
using core::Kind;

bool Sequencer::may_stop(const Expr& expr) const {
  if (expr.is(Kind::Lambda)) return false;
  return is_marked(program_, expr, marker_) ||
         std::any_of(expr.parts.begin(), expr.parts.end(), [&](const Expr& part) { return may_stop(part); });
}

Expr Sequencer::value(Expr expr) {
  if (expr.is(Kind::Lambda) && is_marked(program_, expr, marker_)) {
    expr.parts.back() = wrapped(std::move(expr.parts.back()));
    return expr;
  }
  for (Expr& part : expr.parts) part = value(std::move(part));
  return expr;
}

Expr Sequencer::wrapped(Expr expr) {
  const Builder build = at(expr);
  if (!may_stop(expr)) return done(build, value(std::move(expr)));
  if (expr.is(Kind::Block)) return steps(build, std::move(expr.parts));
  if (expr.op == core::Op::And || expr.op == core::Op::Or) {
    Expr decided = build.boolean(expr.op == core::Op::Or);
    if (expr.op == core::Op::Or) std::swap(decided, expr.parts[1]);
    return wrapped(build.conditional(std::move(expr.parts[0]), std::move(expr.parts[1]), std::move(decided)));
  }
  // An earlier rewrite left these for the emitter to refuse.
  if (expr.is(Kind::Handle) || expr.is(Kind::Try)) return done(build, std::move(expr));
  if (std::vector<Expr> hoisted = hoist_operands(expr); !hoisted.empty()) {
    hoisted.push_back(std::move(expr));
    return steps(build, std::move(hoisted));
  }
  if (expr.is(Kind::If) || expr.is(Kind::Match)) return branches(std::move(expr));
  for (Expr& part : expr.parts) part = value(std::move(part));
  return marked_call(std::move(expr));
}

std::vector<Expr> Sequencer::hoist_operands(Expr& expr) {
  std::vector<Expr> hoisted;
  if (expr.is(Kind::Match)) {
    const auto guarded = std::find_if(expr.parts.begin() + 1, expr.parts.end(), [&](const Expr& arm) {
      return arm.parts.size() > 2 && may_stop(arm.parts[2]);
    });
    if (guarded != expr.parts.end()) {
      hoist_operand(definition_, expr.parts[0], hoisted);
      move_guard_into_if(definition_, expr, static_cast<size_t>(guarded - expr.parts.begin()));
    }
  }
  size_t count = expr.is(Kind::If) || expr.is(Kind::Match) ? 1 : expr.parts.size();
  while (count > 0 && !may_stop(expr.parts[count - 1])) --count;
  for (size_t index = 0; index < count; ++index) {
    Expr& operand = expr.parts[index].is(Kind::FieldValue) ? expr.parts[index].parts[0] : expr.parts[index];
    const bool names_callee =
        expr.is(Kind::Call) && index == 0 && operand.parts.empty() && !may_stop(operand);
    if (!names_callee) hoist_operand(definition_, operand, hoisted);
  }
  return hoisted;
}

Expr Sequencer::branches(Expr expr) {
  expr.type = wrapper_of(expr.type);
  expr.parts[0] = value(std::move(expr.parts[0]));
  for (Expr& part : std::span(expr.parts).subspan(1)) {
    Expr& body = part.is(Kind::Arm) ? part.parts[1] : part;
    if (part.is(Kind::Arm) && part.parts.size() > 2) part.parts[2] = value(std::move(part.parts[2]));
    if (part.is(Kind::Arm)) part.type = expr.type;
    body = wrapped(std::move(body));
  }
  return expr;
}

Expr Sequencer::steps(const Builder& build, std::vector<Expr> all) {
  auto step = all.begin();
  for (; step + 1 != all.end() && !may_stop(*step); ++step) *step = value(std::move(*step));
  if (step + 1 == all.end()) {
    *step = wrapped(std::move(*step));
    return build.block(std::move(all));
  }
  Expr rest = steps(build, {std::make_move_iterator(step + 1), std::make_move_iterator(all.end())});
  all.erase(step + 1, all.end());
  Expr first = std::move(all.back());
  Expr pattern = first.is(Kind::Let) ? std::move(first.parts[0]) : build.node(Kind::Wildcard, first.type);
  Expr tried = wrapped(first.is(Kind::Let) ? std::move(first.parts[1]) : std::move(first));
  all.back() = then(build, std::move(tried), std::move(pattern), std::move(rest));
  return build.block(std::move(all));
}

}  // namespace codex::roc
