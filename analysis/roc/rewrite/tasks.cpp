#include "roc/rewrite/tasks.h"

#include <algorithm>

#include "core/build.h"
#include "core/rewrite.h"
#include "core/uses.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Expr;
using core::Kind;

constexpr db::Query kUsesTasks{"uses-tasks"};
constexpr db::Query kRunTasks{"run-tasks"};

bool is_task_builtin(Name name) {
  static const Name names[] = {Name::of("fork"), Name::of("await"), Name::of("await-any"), Name::of("race")};
  return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

Type without_tasks(Type type) {
  if (type->arguments.empty()) return type;
  check::TypeData data = *type;
  for (Type& argument : data.arguments) argument = without_tasks(argument);
  return data.kind == check::TypeKind::Named && data.name.is("Task") ? data.arguments[0] : Type::of(data);
}

Expr last_of(const core::Builder& build, Expr list) {
  const Type type = check::representation(list.type);
  const core::LocalId tasks = build.new_local(Name::of("tasks"), type);
  Expr length = builtin_call(build, Type::integer(), "list-length", {build.local(tasks)});
  Expr index = build.binary(core::Op::Subtract, Type::integer(), std::move(length), build.integer(1));
  return build.block({build.let(tasks, std::move(list)),
                      builtin_call(build, type->arguments[0], "list-at", {build.local(tasks), index})});
}

Expr meaning_of(const core::Builder& build, Name builtin, Expr operand) {
  if (builtin.is("await-any") || builtin.is("race")) operand = last_of(build, std::move(operand));
  const bool starts = builtin.is("fork") || builtin.is("race");
  return starts ? build.call(std::move(operand), {build.nothing()}) : operand;
}

void run_tasks(core::Definition& definition, Expr& expr) {
  const core::Builder build(definition, expr.span);
  const auto is_task = [](const Expr& callee) {
    return callee.is(Kind::Builtin) && is_task_builtin(callee.name);
  };
  if (is_task(expr)) {
    const core::LocalId task = build.new_local(Name::of("task"), expr.type->arguments[0]);
    expr = build.lambda({task}, meaning_of(build, expr.name, build.local(task)));
    return;
  }
  const bool calls_one = expr.is(Kind::Call) && is_task(expr.parts[0]);
  for (size_t i = calls_one ? 1 : 0; i < expr.parts.size(); ++i) run_tasks(definition, expr.parts[i]);
  if (calls_one) {
    expr = build.call(meaning_of(build, expr.parts[0].name, expr.parts[1]),
                      {expr.parts.begin() + 2, expr.parts.end()});
  }
}

}  // namespace

core::Program with_tasks_run(const core::Program& program) {
  if (!core::mentions_builtin(program, kUsesTasks, is_task_builtin)) return program;
  // A program's own type of that name is no builtin Task.
  if (program.type(Name::of("Task")) != nullptr) return program;
  core::Program result = core::rewrite_each(program, kRunTasks, 0, [](const core::DefinitionPtr& original) {
    core::Definition definition = *original;
    core::retype(definition, without_tasks);
    run_tasks(definition, definition.body);
    return core::seal(std::move(definition));
  });
  result.types = std::make_shared<core::Program::Types>(core::retyped(*program.types, without_tasks));
  return result;
}

}  // namespace codex::roc
