#include "roc/rewrite/attempts.h"

#include <utility>

#include "core/rewrite.h"
#include "roc/rewrite/marked_calls.h"
#include "roc/rewrite/outcomes.h"
#include "roc/rewrite/sequencer.h"
#include "roc/rewrite/shapes.h"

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

/// Rewrites one definition. The wrapper is an Outcome.
class FailureReturning final : Sequencer {
 public:
  FailureReturning(const core::Program& program, const Outcomes& outcomes, core::Definition definition)
      : Sequencer(program, std::move(definition), fails_marker()), outcomes_(outcomes) {}

  core::DefinitionPtr run() {
    if (definition_.id == program_.opening)
      definition_.type = without_marker(definition_.type, fails_marker());
    Expr body = std::move(definition_.body);
    definition_.body =
        is_marked(definition_, fails_marker()) ? wrapped(std::move(body)) : value_or_trap(std::move(body));
    core::retype(definition_, [&](Type type) { return outcomes_.returning_outcomes(type); });
    return core::seal(std::move(definition_));
  }

 private:
  Type wrapper_of(Type answer) const override { return outcomes_.of(answer); }
  Expr done(const Builder& build, Expr answer) override { return outcomes_.done(build, std::move(answer)); }

  Expr then(const Builder& build, Expr first, Expr pattern, Expr rest) override {
    const core::LocalId message = build.new_local(Name::of("message"), Type::text());
    Expr passed_on = outcomes_.failed(build, rest.type->arguments[0], build.local(message));
    return outcomes_.inspect(build, std::move(first), std::move(pattern), std::move(rest),
                             build.bind(message), std::move(passed_on));
  }

  Expr marked_call(Expr call) override {
    if (call.is(Kind::Call) && is_fail(call.parts[0]))
      return outcomes_.failed(at(call), call.type, std::move(call.parts[1]));
    call.type = wrapper_of(call.type);
    return call;
  }

  /// `expr` inside something that the emitter refuses.
  Expr refused(Expr expr) {
    const Builder build = at(expr);
    const Type type = expr.type;
    const Expr unwritten = build.node(Kind::Block, Type::nothing());
    return build.node(Kind::Try, type, parts_of(build.integer(1), std::move(expr), unwritten, unwritten));
  }

  bool may_stop(const Expr& expr) const override {
    if (!expr.is(Kind::Try)) return Sequencer::may_stop(expr);
    size_t part = kBody;
    while (may_stop(expr.parts[part]) && catches(expr, part)) ++part;
    return may_stop(expr.parts[part]);
  }

  /// No `trying` of a parent's is in force in the process that it spawns.
  void trap_in_child(Expr& spawn) {
    const Builder build = at(spawn);
    const Type type = without_marker(spawn.parts[1].type, fails_marker());
    const core::LocalId argument = build.new_local({}, Type::integer());
    std::vector<Expr> steps;
    if (!spawn.parts[1].is(Kind::Lambda)) {
      hoist_operand(definition_, spawn.parts[1], steps);
      for (Expr& step : steps) step = value(std::move(step));
      spawn.parts[1] =
          build.lambda({argument}, build.call(std::move(spawn.parts[1]), {build.local(argument)}));
    }
    Expr& child = spawn.parts[1];
    child.parts.back() = value_or_trap(std::move(child.parts.back()));
    check::TypeData callee = *spawn.parts[0].type;
    child.type = callee.arguments[0] = type;
    spawn.parts[0].type = Type::of(callee);
    for (size_t at = 2; at < spawn.parts.size(); ++at) spawn.parts[at] = value(std::move(spawn.parts[at]));
    spawn = sequence(std::move(steps), std::move(spawn));
  }

  Expr value(Expr expr) override {
    if (escapes_to_runtime(expr, fails_marker())) {
      trap_in_child(expr);
      return expr;
    }
    return expr.is(Kind::Try) ? sections(expr, kBody, false) : Sequencer::value(std::move(expr));
  }

  Expr wrapped(Expr expr) override {
    const bool passes_failure_on = expr.is(Kind::Try) && may_stop(expr);
    return passes_failure_on ? sections(expr, kBody, true) : Sequencer::wrapped(std::move(expr));
  }

  /// Where nothing is left to catch a failure.
  Expr value_or_trap(Expr expr) {
    if (!may_stop(expr)) return value(std::move(expr));
    const Builder build = at(expr);
    const core::LocalId answer = build.new_local(Name::of("answer"), expr.type);
    const core::LocalId message = build.new_local(Name::of("message"), Type::text());
    Expr trap = builtin_call(build, expr.type, "fail", {build.local(message)});
    return outcomes_.inspect(build, wrapped(std::move(expr)), build.bind(answer), build.local(answer),
                             build.bind(message), std::move(trap));
  }

  /// A Try from that part on, as an Outcome or as a plain value.
  Expr sections(Expr& attempt, size_t part, bool as_outcome) {
    const Builder build = at(attempt);
    Expr section = std::move(attempt.parts[part]);
    if (check::representation(section.type)->kind != check::representation(attempt.type)->kind) {
      if (!attempt.type.is(TypeKind::Nothing)) {
        section = refused(std::move(section));
        return as_outcome ? done(build, std::move(section)) : section;
      }
      section = build.block(parts_of(std::move(section), build.nothing()));
    }
    if (!may_stop(section)) return as_outcome ? wrapped(std::move(section)) : value(std::move(section));

    Expr tried = wrapped(std::move(section));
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

  const Outcomes& outcomes_;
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
