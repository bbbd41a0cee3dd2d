#include "roc/rewrite/lift_writes.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/shapes.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using core::Expr;
using core::Kind;
using Steps = std::vector<Expr>;

/// How many of its parts always run, from the first on.
size_t certain_parts(const Expr& expr) {
  if (expr.is(Kind::If) || expr.is(Kind::Match) || expr.op == core::Op::And || expr.op == core::Op::Or)
    return 1;
  const bool is_refused = expr.is(Kind::Handle) || expr.is(Kind::Try);
  return expr.is(Kind::Lambda) || expr.is(Kind::Arm) || is_refused ? 0 : expr.parts.size();
}

class Lifter {
 public:
  explicit Lifter(core::Definition& definition)
      : definition_(definition), object_(definition.locals.size()), is_read_later_(definition.locals.size()) {
    std::iota(object_.begin(), object_.end(), 0);
    find_names(definition.body);
    find_wanted(definition.body);
    if (!wanted_.empty()) scope(definition.body);
  }

 private:
  void find_names(const Expr& expr) {
    for (const Expr& part : expr.parts) find_names(part);
    if (!expr.is(Kind::Let) || !expr.parts[0].is(Kind::Bind)) return;
    if (const auto named = local_given(expr.parts[1])) object_[expr.parts[0].local()] = object_[*named];
  }

  /// Goes backwards.
  void find_wanted(const Expr& expr) {
    if (expr.is(Kind::Local)) is_read_later_[object_[expr.local()]] = true;
    if (const auto written = is_write(expr) ? local_given(expr) : std::nullopt;
        written && is_read_later_[object_[*written]])
      wanted_.insert(expr.parts.data());
    std::for_each(expr.parts.rbegin(), expr.parts.rend(), [&](const Expr& part) { find_wanted(part); });
  }

  bool holds_wanted(const Expr& expr) const {
    return wanted_.contains(expr.parts.data()) ||
           std::any_of(expr.parts.begin(), expr.parts.begin() + static_cast<ptrdiff_t>(certain_parts(expr)),
                       [&](const Expr& part) { return holds_wanted(part); });
  }

  /// For what may not run, or runs later.
  void scope(Expr& expr) {
    Steps steps;
    lift_out_of(expr, steps);
    expr = sequence(std::move(steps), std::move(expr));
  }

  /// Leaves `expr` itself in place.
  void lift_out_of(Expr& expr, Steps& steps) {
    while (expr.is(Kind::Block) && !expr.parts.empty()) {
      for (size_t at = 0; at + 1 < expr.parts.size(); ++at) {
        Expr& value = expr.parts[at].is(Kind::Let) ? expr.parts[at].parts[1] : expr.parts[at];
        holds_wanted(value) ? lift_out_of(value, steps) : scope(value);
        steps.push_back(std::move(expr.parts[at]));
      }
      expr = Expr(std::move(expr.parts.back()));
    }
    size_t lifted = certain_parts(expr);
    while (lifted > 0 && !holds_wanted(expr.parts[lifted - 1])) --lifted;
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      Expr& operand = expr.parts[at].is(Kind::FieldValue) ? expr.parts[at].parts[0] : expr.parts[at];
      at < lifted&& holds_wanted(operand) ? lift_out_of(operand, steps) : scope(operand);
      const bool can_wait =
          operand.is(Kind::Lambda) ||
          (is_named(operand) && (is_function(operand.type) || operand.is(Kind::Constructor)));
      const bool is_first_written = at < lifted && wanted_.contains(operand.parts.data());
      if (is_first_written || (at + 1 < lifted && !can_wait))
        operand = held(definition_, std::move(operand), steps);
    }
  }

  core::Definition& definition_;
  /// For each local, the first that is sure to name the same object.
  std::vector<core::LocalId> object_;
  std::vector<bool> is_read_later_;
  /// The writes, by their parts, which stay where they are when an expression is moved.
  std::unordered_set<const Expr*> wanted_;
};

}  // namespace

void lift_writes(core::Definition& definition) { const Lifter lifter(definition); }

}  // namespace codex::roc
