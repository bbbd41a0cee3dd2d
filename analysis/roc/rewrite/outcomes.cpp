#include "roc/rewrite/outcomes.h"

#include <algorithm>

#include "core/dictionaries.h"
#include "roc/rewrite/marked_calls.h"

namespace codex::roc {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

Name fails_marker() { return Name::of("%fails"); }

bool catches(const Expr& attempt, size_t part) {
  return (part == kBody || part == kFallback) && is_written(attempt.parts[kFallback]) &&
         is_written(attempt.parts[part + 1]);
}

Outcomes::Outcomes(const core::Program& program) : program_(program) {
  std::string prefix;
  const auto is_taken = [&](const check::TypeDeclaration& type) {
    return type.name.is(prefix + "Outcome") ||
           std::any_of(type.constructors.begin(), type.constructors.end(), [&](const auto& each) {
             return each.name.is(prefix + "Done") || each.name.is(prefix + "Failed");
           });
  };
  while (std::any_of(program.types->all.begin(), program.types->all.end(), is_taken)) prefix += "Attempt";
  const Name name = Name::of(prefix + "Outcome");
  const Name answer = Name::of("a");
  const FileId file = FileId::of(std::string(FileId::kBuiltinPrefix) + "Attempts");
  declaration = {.item = DefId::of({file, Name::of("Attempts"), name, DefKind::Type}),
                 .name = name,
                 .form = check::TypeDeclaration::Form::Sum,
                 .parameters = {answer},
                 .constructors = {{Name::of(prefix + "Done"), {Type::variable(answer)}},
                                  {Name::of(prefix + "Failed"), {Type::text()}}}};
  fingerprint = name.index;
  copy_suffix = "-or-fail";
}

threading::NeedRules::Leaf Outcomes::of_leaf(const Expr& leaf) const {
  return {is_fail(leaf) ? 1U : 0U, core::arity_of(program_, leaf)};
}

threading::Needs Outcomes::supplied(const Expr& expr, size_t part) const {
  return expr.is(Kind::Try) && catches(expr, part) ? 1 : 0;
}

void Outcomes::mark(check::Row& row, threading::Needs /*needs*/) const { row.add({fails_marker()}); }

Type Outcomes::returning_outcomes(Type type) const {
  return with_answers_wrapped(type, fails_marker(), declaration.name);
}

Expr Outcomes::construct(const Builder& build, int64_t index, Type answer, Expr field) const {
  const Type type = Type::function({field.type}, of(answer));
  return build.call(build.named(Kind::Constructor, type, declaration.constructors[index].name, index),
                    parts_of(std::move(field)));
}

Expr Outcomes::done(const Builder& build, Expr answer) const {
  const Type type = answer.type;
  return construct(build, 0, type, std::move(answer));
}

Expr Outcomes::failed(const Builder& build, Type answer, Expr message) const {
  return construct(build, 1, answer, std::move(message));
}

Expr Outcomes::inspect(const Builder& build, Expr outcome, Expr answer, Expr on_done, Expr message,
                       Expr on_failure) const {
  const auto arm = [&](int64_t index, Expr& bound, Expr& body) {
    return build.arm(build.named(Kind::ConstructorPattern, outcome.type, declaration.constructors[index].name,
                                 index, parts_of(std::move(bound))),
                     std::move(body));
  };
  const Type type = on_done.type;
  Expr first = arm(0, answer, on_done);
  Expr second = arm(1, message, on_failure);
  return build.node(Kind::Match, type, parts_of(std::move(outcome), std::move(first), std::move(second)));
}

DefId Outcomes::retry_id() const { return core::derived_id(declaration.item, Name::of("retry")); }

Type Outcomes::retry_type(Type answer) const {
  return Type::function({Type::integer(), Type::function({Type::nothing()}, of(answer))}, of(answer));
}

core::DefinitionPtr Outcomes::retry() const {
  const Type answer = Type::variable(declaration.parameters[0]);
  core::Definition definition{.id = retry_id(), .item = declaration.item, .type = retry_type(answer)};
  const Builder build(definition, {});
  const core::LocalId times = build.new_parameter(Name::of("times"), Type::integer());
  const core::LocalId attempt =
      build.new_parameter(Name::of("attempt"), Type::function({Type::nothing()}, of(answer)));
  const core::LocalId value = build.new_local(Name::of("answer"), answer);
  const core::LocalId message = build.new_local(Name::of("message"), Type::text());
  Expr fewer = build.binary(core::Op::Subtract, Type::integer(), build.local(times), build.integer(1));
  Expr on_failure = build.conditional(
      build.binary(core::Op::Greater, Type::boolean(), build.local(times), build.integer(1)),
      build.call(build.global(definition.id, definition.type), {fewer, build.local(attempt)}),
      failed(build, answer, build.local(message)));
  definition.body = inspect(build, build.call(build.local(attempt), {build.nothing()}), build.bind(value),
                            done(build, build.local(value)), build.bind(message), std::move(on_failure));
  return core::seal(std::move(definition));
}

}  // namespace codex::roc
