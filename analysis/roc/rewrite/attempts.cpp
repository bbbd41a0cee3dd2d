#include "roc/rewrite/attempts.h"

#include <algorithm>
#include <iterator>

#include "core/rewrite.h"
#include "roc/rewrite/marked_calls.h"
#include "roc/rewrite/outcomes.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

constexpr db::Query kTimeouts{"drop-timeouts"};
constexpr db::Query kReturnFailures{"return-failures"};

/// Rewrites one definition. `value` gives an expression's own value, and `outcome` its Outcome.
class FailureReturning {
 public:
  FailureReturning(const core::Program& program, const Outcomes& outcomes, core::Definition definition)
      : program_(program), outcomes_(outcomes), definition_(std::move(definition)) {}

  core::DefinitionPtr run() {
    if (definition_.id == program_.opening)
      definition_.type = without_marker(definition_.type, fails_marker());
    Expr body = std::move(definition_.body);
    definition_.body =
        is_marked(definition_, fails_marker()) ? outcome(std::move(body)) : value_or_trap(std::move(body));
    core::retype(definition_, [&](Type type) { return outcomes_.returning_outcomes(type); });
    return core::seal(std::move(definition_));
  }

 private:
  Builder at(const Expr& expr) { return {definition_, expr.span}; }

  bool can_fail(const Expr& expr) const {
    if (expr.is(Kind::Lambda) || expr.is(Kind::Lazy)) return false;
    if (expr.is(Kind::Try)) {
      size_t part = kBody;
      while (can_fail(expr.parts[part]) && catches(expr, part)) ++part;
      return can_fail(expr.parts[part]);
    }
    return is_marked(program_, expr, fails_marker()) ||
           std::any_of(expr.parts.begin(), expr.parts.end(),
                       [&](const Expr& part) { return can_fail(part); });
  }

  Expr refused(Expr expr) {
    const Builder build = at(expr);
    const Type type = expr.type;
    const Expr unwritten = build.node(Kind::Block, Type::nothing());
    return build.node(Kind::Try, type, parts_of(build.integer(1), std::move(expr), unwritten, unwritten));
  }

  /// Of an expression that cannot fail.
  Expr value(Expr expr) {
    if (escapes_to_runtime(expr, fails_marker())) return refused(std::move(expr));
    if (expr.is(Kind::Try)) return sections(expr, kBody, false);
    if (expr.is(Kind::Lambda) && is_marked(program_, expr, fails_marker())) {
      expr.parts.back() = outcome(std::move(expr.parts.back()));
      return expr;
    }
    for (Expr& part : expr.parts) part = value(std::move(part));
    return expr;
  }

  /// Where nothing is left to catch a failure.
  Expr value_or_trap(Expr expr) {
    if (!can_fail(expr)) return value(std::move(expr));
    const Builder build = at(expr);
    const core::LocalId answer = build.new_local(Name::of("answer"), expr.type);
    const core::LocalId message = build.new_local(Name::of("message"), Type::text());
    Expr trap =
        build.call(build.named(Kind::Builtin, Type::function({Type::text()}, expr.type), Name::of("fail")),
                   {build.local(message)});
    return outcomes_.inspect(build, outcome(std::move(expr)), build.bind(answer), build.local(answer),
                             build.bind(message), std::move(trap));
  }

  Expr outcome(Expr expr) {
    const Builder build = at(expr);
    if (!can_fail(expr)) return outcomes_.done(build, value(std::move(expr)));
    if (expr.is(Kind::Try)) return sections(expr, kBody, true);
    if (expr.is(Kind::Block)) return steps(build, std::move(expr.parts));
    if (expr.op == core::Op::And || expr.op == core::Op::Or) {
      Expr decided = build.boolean(expr.op == core::Op::Or);
      if (expr.op == core::Op::Or) std::swap(decided, expr.parts[1]);
      return outcome(
          build.conditional(std::move(expr.parts[0]), std::move(expr.parts[1]), std::move(decided)));
    }
    if (std::vector<Expr> hoisted = hoist_failing_operands(expr); !hoisted.empty()) {
      hoisted.push_back(std::move(expr));
      return steps(build, std::move(hoisted));
    }
    if (expr.is(Kind::Call) && is_fail(expr.parts[0]))
      return outcomes_.failed(build, expr.type, value(std::move(expr.parts[1])));

    expr.type = outcomes_.of(expr.type);
    if (expr.is(Kind::Handle)) return expr;
    for (size_t index = 0; index < expr.parts.size(); ++index) {
      Expr& part = expr.parts[index];
      if (!part.is(Kind::Arm)) {
        part = expr.is(Kind::If) && index > 0 ? outcome(std::move(part)) : value(std::move(part));
        continue;
      }
      part.type = expr.type;
      part.parts[1] = outcome(std::move(part.parts[1]));
      if (part.parts.size() > 2)
        part.parts[2] =
            can_fail(part.parts[2]) ? refused(std::move(part.parts[2])) : value(std::move(part.parts[2]));
    }
    return expr;
  }

  /// Binds the operands, in order, as far as the last that can fail.
  std::vector<Expr> hoist_failing_operands(Expr& expr) {
    size_t count = expr.is(Kind::Handle)                       ? 0
                   : expr.is(Kind::If) || expr.is(Kind::Match) ? 1
                                                               : expr.parts.size();
    while (count > 0 && !can_fail(expr.parts[count - 1])) --count;
    std::vector<Expr> hoisted;
    for (size_t index = 0; index < count; ++index) {
      Expr& operand = expr.parts[index].is(Kind::FieldValue) ? expr.parts[index].parts[0] : expr.parts[index];
      const bool names_callee =
          expr.is(Kind::Call) && index == 0 && operand.parts.empty() && !can_fail(operand);
      if (!names_callee) hoist_operand(definition_, operand, hoisted);
    }
    return hoisted;
  }

  Expr steps(const Builder& build, std::vector<Expr> all) {
    auto step = all.begin();
    for (; step + 1 != all.end() && !can_fail(*step); ++step) *step = value(std::move(*step));
    if (step + 1 == all.end()) {
      *step = outcome(std::move(*step));
      return build.block(std::move(all));
    }
    const Type answer = all.back().type;
    Expr rest = steps(build, {std::make_move_iterator(step + 1), std::make_move_iterator(all.end())});
    all.erase(step + 1, all.end());
    Expr failing = std::move(all.back());
    Expr bound =
        failing.is(Kind::Let) ? std::move(failing.parts[0]) : build.node(Kind::Wildcard, failing.type);
    Expr tried = outcome(failing.is(Kind::Let) ? std::move(failing.parts[1]) : std::move(failing));
    const core::LocalId message = build.new_local(Name::of("message"), Type::text());
    all.back() =
        outcomes_.inspect(build, std::move(tried), std::move(bound), std::move(rest), build.bind(message),
                          outcomes_.failed(build, answer, build.local(message)));
    return build.block(std::move(all));
  }

  /// A Try from that part on, as an Outcome or as a plain value.
  Expr sections(Expr& attempt, size_t part, bool as_outcome) {
    const Builder build = at(attempt);
    Expr section = std::move(attempt.parts[part]);
    if (check::representation(section.type)->kind != check::representation(attempt.type)->kind) {
      if (!attempt.type.is(TypeKind::Nothing)) return refused(std::move(section));
      section = build.block(parts_of(std::move(section), build.nothing()));
    }
    if (!can_fail(section)) return as_outcome ? outcome(std::move(section)) : value(std::move(section));

    Expr tried = outcome(std::move(section));
    if (const Expr& count = attempt.parts[kCount];
        part == kBody && (!count.is(Kind::Integer) || count.number > 1)) {
      Expr once = build.lambda({build.new_local({}, Type::nothing())}, std::move(tried));
      tried = build.call(build.global(outcomes_.retry_id(), outcomes_.retry_type(attempt.type)),
                         parts_of(count, std::move(once)));
    }
    if (part == kOnFailure || !is_written(attempt.parts[part + 1])) return tried;
    const core::LocalId answer = build.new_local(Name::of("answer"), attempt.type);
    Expr on_done = as_outcome ? outcomes_.done(build, build.local(answer)) : build.local(answer);
    return outcomes_.inspect(build, std::move(tried), build.bind(answer), std::move(on_done),
                             build.node(Kind::Wildcard, Type::text()),
                             sections(attempt, part + 1, as_outcome));
  }

  const core::Program& program_;
  const Outcomes& outcomes_;
  core::Definition definition_;
};

core::DefinitionPtr without_timeouts(const core::DefinitionPtr& original) {
  if (!original->holds(Kind::Timeout)) return original;
  core::Definition definition = *original;
  core::walk(definition.body, [](Expr& expr) {
    while (expr.is(Kind::Timeout)) expr = Expr(std::move(expr.parts[1]));
  });
  return core::seal(std::move(definition));
}

}  // namespace

core::Program with_failures_returned(const core::Program& original, bool whole) {
  core::Program program =
      original.holds(Kind::Timeout) ? core::rewrite_each(original, kTimeouts, 0, without_timeouts) : original;
  if (!program.holds(Kind::Try)) return program;
  const Outcomes outcomes(program);
  const core::Program marked = with_calls_marked(program, whole, outcomes, fails_marker());
  core::Program result = core::rewrite_each(
      marked, kReturnFailures, mix(outcomes.fingerprint, marked.summary),
      [&](const core::DefinitionPtr& each) { return FailureReturning(marked, outcomes, *each).run(); });
  core::Program::Types types =
      core::retyped(*marked.types, [&](Type type) { return outcomes.returning_outcomes(type); });
  core::add_type(types, outcomes.declaration);
  result.types = std::make_shared<core::Program::Types>(std::move(types));
  core::add_definition(result, outcomes.retry());
  return result;
}

}  // namespace codex::roc
