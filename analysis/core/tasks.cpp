#include "core/tasks.h"

#include <algorithm>
#include <utility>

#include "core/build.h"
#include "core/rewrite.h"
#include "core/uses.h"

namespace codex::core {
namespace {

using check::Type;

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
  const bool is_task =
      data.kind == check::TypeKind::Named && data.name.is("Task") && data.arguments.size() == 1;
  return is_task ? data.arguments[0] : Type::of(data);
}

Expr last_of(const Builder& build, Expr list) {
  const Type type = check::representation(list.type);
  const LocalId tasks = build.new_local(Name::of("tasks"), type);
  const auto builtin = [&](std::string_view name, const std::vector<Type>& parameters, Type result) {
    return build.named(Kind::Builtin, Type::function(parameters, result), Name::of(name));
  };
  Expr length = build.call(builtin("list-length", {type}, Type::integer()), {build.local(tasks)});
  Expr index = build.binary(Op::Subtract, Type::integer(), std::move(length), build.integer(1));
  return build.block({build.let(tasks, std::move(list)),
                      build.call(builtin("list-at", {type, Type::integer()}, type->arguments[0]),
                                 {build.local(tasks), index})});
}

/// `field` is that of the record Task, if there is one.
Expr meaning_of(const Builder& build, Name builtin, Expr operand, Name field) {
  if (builtin.is("await-any") || builtin.is("race")) operand = last_of(build, std::move(operand));
  if (builtin.is("fork") || builtin.is("race")) operand = build.call(std::move(operand), {build.nothing()});
  if (!field || builtin.is("race")) return operand;
  const Type type = operand.type;
  if (!builtin.is("fork"))
    return build.named(Kind::Field, check::representation(type)->arguments[0], field, 0,
                       parts_of(std::move(operand)));
  const Name task = Name::of("Task");
  return build.named(Kind::Record, Type::named(task, {type}), task, 0,
                     parts_of(build.named(Kind::FieldValue, type, field, 0, parts_of(std::move(operand)))));
}

/// The last of a race's tasks wins unless it has to wait, and who waits depends on a scheduler that has no
/// model.
bool may_be_won_otherwise(const Expr& call) {
  const Expr& tasks = call.parts[1];
  bool waits = false;
  if (call.parts[0].name.is("race") && tasks.is(Kind::List) && tasks.parts.size() > 1) {
    walk(tasks.parts.back(), [&](const Expr& part) {
      waits |= part.is(Kind::Builtin) && is_task_builtin(part.name) && !part.name.is("fork");
    });
  }
  return waits;
}

void run_tasks(Definition& definition, Expr& expr, Name field) {
  const Builder build(definition, expr.span);
  const auto is_task = [](const Expr& callee) {
    return callee.is(Kind::Builtin) && is_task_builtin(callee.name);
  };
  if (is_task(expr)) {
    const LocalId task = build.new_local(Name::of("task"), expr.type->arguments[0]);
    expr = build.lambda({task}, meaning_of(build, expr.name, build.local(task), field));
    return;
  }
  const bool calls_one = expr.is(Kind::Call) && is_task(expr.parts[0]);
  const bool has_meaning = calls_one && !may_be_won_otherwise(expr);
  for (size_t i = calls_one ? 1 : 0; i < expr.parts.size(); ++i) run_tasks(definition, expr.parts[i], field);
  if (has_meaning) {
    expr = build.call(meaning_of(build, expr.parts[0].name, expr.parts[1], field),
                      {expr.parts.begin() + 2, expr.parts.end()});
  }
}

}  // namespace

Program with_tasks_run(const Program& program) {
  if (!mentions_builtin(program, kUsesTasks, is_task_builtin)) return program;
  Name field;
  if (const check::TypeDeclaration* task = program.type(Name::of("Task"));
      task != nullptr && task->parameters.size() == 1) {
    if (task->fields.size() != 1 || !task->fields[0].type.is(check::TypeKind::Variable)) return program;
    field = task->fields[0].name;
  }
  Program result = rewrite_each(program, kRunTasks, field.index, [&](const DefinitionPtr& original) {
    Definition definition = *original;
    if (!field) retype(definition, without_tasks);
    run_tasks(definition, definition.body, field);
    return seal(std::move(definition));
  });
  if (!field) result.types = std::make_shared<Program::Types>(retyped(*program.types, without_tasks));
  return result;
}

}  // namespace codex::core
