#include "roc/rewrite/processes.h"

#include <algorithm>
#include <utility>

#include "core/rewrite.h"
#include "core/uses.h"
#include "roc/rewrite/pauses.h"
#include "roc/rewrite/scheduler.h"
#include "roc/rewrite/shapes.h"
#include "threading/closure.h"
#include "threading/media.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

constexpr db::Query kUsesProcesses{"uses-processes"};
constexpr db::Query kReachesProcesses{"reaches-processes"};
constexpr db::Query kReachesExit{"reaches-exit"};
constexpr db::Query kTakeResult{"take-result"};
constexpr db::Query kReadsScopes{"reads-scopes"};
constexpr db::Query kSchedule{"schedule-processes"};

constexpr std::pair<std::string_view, std::string_view> kScheduled[] = {
    {"process-spawn", "spawn-process"}, {"process-spawn-with-heap", "spawn-with-heap"},
    {"process-wait", "wait-for"},       {"process-exit", "exit-with"},
    {"process-yield", "give-way"},
};

/// The scheduler's definition for that builtin, or empty.
std::string_view stand_in(Name builtin) {
  for (const auto& [name, definition] : kScheduled) {
    if (builtin.is(name)) return definition;
  }
  return {};
}

/// With one process, a yield is a door like any other.
bool needs_scheduler(Name builtin) { return !stand_in(builtin).empty() && !builtin.is("process-yield"); }

bool reads_scope(Name builtin) {
  return builtin.is("process-get-scope") || builtin.is("process-get-network-scope");
}

bool is_exit(Name builtin) { return builtin.is("process-exit"); }

bool reaches(const core::Program& program, const threading::Closure& closure, const db::Query& query,
             bool (*is_wanted)(Name)) {
  const auto uses_it = [&](const core::DefinitionPtr& definition) {
    return closure.reached(definition->id) &&
           std::any_of(
               definition->mentions.begin(), definition->mentions.end(),
               [&](const core::Mention& each) { return each.kind == Kind::Builtin && is_wanted(each.name); });
  };
  return *program.memos->get<bool>(query, program.key, mix(program.summary, closure.fingerprint()), [&] {
    return std::any_of(program.files.begin(), program.files.end(), [&](const auto& file) {
      return std::any_of(file->definitions.begin(), file->definitions.end(), uses_it);
    });
  });
}

Type result_of(const core::Definition& opening) {
  return check::representation(check::signature_of(opening.type, 0).result);
}

bool gives_sum(const core::Program& program, const core::Definition& opening) {
  const Type result = result_of(opening);
  const check::TypeDeclaration* declared = result.is(TypeKind::Named) ? program.type(result->name) : nullptr;
  return declared != nullptr && declared->form == check::TypeDeclaration::Form::Sum;
}

/// Takes the result out of the scheduler's list. An opening that may exit without one prints its own.
void take_result(core::Definition& opening, bool may_exit) {
  const Builder build(opening, opening.body.span);
  const Type answer = opening.body.type->arguments[0];
  const core::LocalId results = build.new_local(Name::of("results"), opening.body.type);
  Expr last = builtin_call(build, answer, "__list-head", {build.local(results)});
  const Type result = result_of(opening);
  const bool is_shown = result.is(TypeKind::Integer) || result.is(TypeKind::Real) ||
                        result.is(TypeKind::Text) || result.is(TypeKind::Boolean);
  if (may_exit && is_shown) {
    const Type prints = Type::function({Type::text()}, Type::nothing(), {{{Name::of("Console.Write")}}});
    Expr print = build.call(build.named(Kind::Builtin, prints, Name::of("print-line-uni")),
                            {builtin_call(build, Type::text(), "show", {last})});
    Expr count = builtin_call(build, Type::integer(), "list-length", {build.local(results)});
    last = build.conditional(build.binary(core::Op::Greater, Type::boolean(), count, build.integer(0)), print,
                             build.nothing());
  } else if (may_exit || result.is(TypeKind::Nothing)) {
    last = build.nothing();
  }
  if (may_exit)
    opening.type =
        Type::of({.kind = TypeKind::Effectful, .arguments = {Type::nothing()}, .row = opening.type->row});
  opening.body = build.block(parts_of(build.let(results, std::move(opening.body)), std::move(last)));
}

void hold_to_scopes(core::Definition& opening) {
  const Builder build(opening, opening.body.span);
  const threading::BootScopes scopes(opening.type->row);
  Expr hold = scheduler::chapter().call(
      build, "hold-to", {build.integer(0), build.text(scopes.files), build.text(scopes.network)});
  opening.body = sequence(parts_of(std::move(hold)), std::move(opening.body));
}

void call_stand_ins(core::Definition& definition) {
  core::walk(definition.body, [&](Expr& expr) {
    if (expr.is(Kind::Builtin) && !stand_in(expr.name).empty())
      expr = scheduler::chapter().call(Builder(definition, expr.span), stand_in(expr.name));
  });
}

}  // namespace

core::Program with_processes_scheduled(const core::Program& program, bool whole) {
  const core::Definition* opening = program.find(program.opening);
  const bool has_scopes = opening != nullptr && !threading::BootScopes(opening->type->row).empty() &&
                          core::mentions_builtin(program, kReadsScopes, reads_scope);
  if (!has_scopes && !core::mentions_builtin(program, kUsesProcesses, needs_scheduler)) return program;
  const auto closure = threading::closure(program, whole);
  if (closure->state() != threading::State::Machine) return program;
  const bool may_exit = reaches(program, *closure, kReachesExit, is_exit);
  const bool pauses = reaches(program, *closure, kReachesProcesses, needs_scheduler) &&
                      !(may_exit && opening != nullptr && gives_sum(program, *opening));
  if (!has_scopes && !pauses) return program;

  core::Program result = core::rewrite_each(program, kSchedule, mix(has_scopes ? 1 : 0, pauses ? 1 : 0),
                                            [&](const core::DefinitionPtr& original) {
                                              core::Definition definition = *original;
                                              if (pauses) call_stand_ins(definition);
                                              if (has_scopes && definition.id == program.opening)
                                                hold_to_scopes(definition);
                                              return core::seal(std::move(definition));
                                            });
  if (!scheduler::add_to(result)) return program;
  if (!pauses) return result;
  return core::rewrite_each(with_pauses_returned(result, whole), kTakeResult, may_exit ? 1 : 0,
                            [&](const core::DefinitionPtr& original) {
                              if (original->id != program.opening) return original;
                              core::Definition definition = *original;
                              take_result(definition, may_exit);
                              return core::seal(std::move(definition));
                            });
}

}  // namespace codex::roc
