#include "roc/rewrite/pauses.h"

#include <utility>

#include "core/rewrite.h"
#include "roc/rewrite/marked_calls.h"
#include "roc/rewrite/scheduler.h"
#include "roc/rewrite/sequencer.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

constexpr db::Query kReturnPauses{"return-pauses"};

Name pauses_marker() { return Name::of("%pauses"); }
Name step_name() { return Name::of("ProcessStep"); }
Type returning_steps(Type type) { return with_answers_wrapped(type, pauses_marker(), step_name()); }

bool is_pause(const Expr& expr) { return expr.is(Kind::Operation) && expr.name.is("pause-process"); }

class Pauses final : public threading::NeedRules {
 public:
  explicit Pauses(const core::Program& program) : program_(program) {
    fingerprint = pauses_marker().index;
    copy_suffix = "-or-pause";
  }

  Leaf of_leaf(const Expr& leaf) const override {
    return {is_pause(leaf) ? 1U : 0U, core::arity_of(program_, leaf)};
  }
  void mark(check::Row& row, threading::Needs /*needs*/) const override { row.add({pauses_marker()}); }

 private:
  const core::Program& program_;
};

/// Rewrites one definition. The wrapper is a ProcessStep.
class PauseReturning final : Sequencer {
 public:
  PauseReturning(const core::Program& program, core::Definition definition)
      : Sequencer(program, std::move(definition), pauses_marker()) {}

  core::DefinitionPtr run() {
    const Builder build = at(definition_.body);
    Expr body = std::move(definition_.body);
    if (definition_.id == program_.opening) {
      definition_.type = without_marker(definition_.type, pauses_marker());
      const Type answers = Type::list(body.type);
      Expr first = wrapped(std::move(body));
      const Type runner = Type::function({first.type}, answers);
      definition_.body = build.call(build.global(scheduler::chapter().definition("run-processes").id, runner),
                                    parts_of(std::move(first)));
    } else {
      definition_.body =
          is_marked(definition_, pauses_marker()) ? wrapped(std::move(body)) : value(std::move(body));
    }
    core::retype(definition_, returning_steps);
    return core::seal(std::move(definition_));
  }

 private:
  Type wrapper_of(Type answer) const override { return Type::named(step_name(), {answer}); }

  Expr done(const Builder& build, Expr answer) override {
    const Type type = Type::function({answer.type}, wrapper_of(answer.type));
    return build.call(build.named(Kind::Constructor, type, Name::of("ProcessAnswer")),
                      parts_of(std::move(answer)));
  }

  Expr then(const Builder& build, Expr first, Expr pattern, Expr rest) override {
    const Type result = rest.type;
    const core::LocalId answer =
        pattern.is(Kind::Bind) ? pattern.local() : build.new_local({}, first.type->arguments[0]);
    if (!pattern.is(Kind::Bind) && !pattern.is(Kind::Wildcard)) {
      Expr taken_apart =
          build.node(Kind::Let, Type::nothing(), parts_of(std::move(pattern), build.local(answer)));
      rest = sequence(parts_of(std::move(taken_apart)), std::move(rest));
    }
    Expr go_on = build.lambda({answer}, std::move(rest));
    const Expr callee = build.global(scheduler::chapter().definition("and-then").id,
                                     Type::function({first.type, go_on.type}, result));
    return build.call(callee, parts_of(std::move(first), std::move(go_on)));
  }

  Expr marked_call(Expr call) override {
    if (call.is(Kind::Call) && is_pause(call.parts[0]))
      return scheduler::chapter().call(at(call), "paused", parts_of(std::move(call.parts[1])));
    call.type = wrapper_of(call.type);
    return call;
  }
};

}  // namespace

core::Program with_pauses_returned(const core::Program& program, bool whole) {
  const core::Program marked = with_calls_marked(program, whole, Pauses(program), pauses_marker());
  core::Program result = core::rewrite_each(
      marked, kReturnPauses, marked.summary,
      [&](const core::DefinitionPtr& each) { return PauseReturning(marked, *each).run(); });
  result.types = std::make_shared<core::Program::Types>(core::retyped(*marked.types, returning_steps));
  return result;
}

}  // namespace codex::roc
