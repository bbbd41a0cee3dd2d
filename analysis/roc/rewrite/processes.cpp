#include "roc/rewrite/processes.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/format.h"
#include "core/build.h"
#include "core/dictionaries.h"
#include "core/lower.h"
#include "core/rewrite.h"
#include "core/uses.h"
#include "roc/rewrite/shapes.h"
#include "threading/closure.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;

constexpr db::Query kUsesProcesses{"uses-processes"};
constexpr db::Query kSchedule{"schedule-processes"};
constexpr db::Query kPlan{"plan-processes"};

/// As many as fit in an entry of the process table.
constexpr size_t kMostCaptured = 15;

bool is_builtin(const Expr& expr, std::string_view name) {
  return expr.is(Kind::Builtin) && expr.name.is(name);
}

bool needs_scheduler(Name builtin) {
  static const Name names[] = {Name::of("process-spawn"), Name::of("process-spawn-with-heap"),
                               Name::of("process-wait"), Name::of("process-exit")};
  return std::find(std::begin(names), std::end(names), builtin) != std::end(names);
}

const core::File& scheduler() {
  static const std::shared_ptr<const core::File> lowered = [] {
    const db::Database database;
    const FileId file = FileId::of(std::string(FileId::kBuiltinPrefix) + "roc/rewrite/Scheduler.codex");
    return core::program(*units::unit_for(database.snapshot(), file), file).files.back();
  }();
  return *lowered;
}

const core::Definition& in_scheduler(std::string_view name) {
  const auto& all = scheduler().definitions;
  return **std::find_if(all.begin(), all.end(), [&](const auto& each) { return each->name().is(name); });
}

Expr call_scheduler(const Builder& build, std::string_view name, std::vector<Expr> arguments) {
  const core::Definition& callee = in_scheduler(name);
  const Type type = callee.arity == 0 ? check::signature_of(callee.type, 0).result : callee.type;
  return build.call(build.global(callee.id, type), std::move(arguments));
}

Expr attempt(const Builder& build, Expr body, Expr fallback) {
  const Type type = body.type;
  return build.node(Kind::Try, type,
                    core::parts_of(build.integer(1), std::move(body), std::move(fallback),
                                   build.node(Kind::Block, Type::nothing())));
}

/// Rewrites the reached definitions, and collects the bodies of their processes.
class Planner {
 public:
  Planner(const core::Program& program, const threading::Closure& closure) : program_(program) {
    std::vector<const core::Definition*> reached;
    for (const auto& file : program.files) {
      for (const core::DefinitionPtr& definition : file->definitions) {
        if (closure.reached(definition->id)) reached.push_back(definition.get());
      }
    }
    can_exit_ = std::none_of(reached.begin(), reached.end(), handles_failure);
    for (const core::Definition* each : reached) {
      core::Definition definition = *each;
      rewrite(definition, definition.body);
      rewritten[each->id] = core::seal(std::move(definition));
    }
    if (exits_ && program.opening && opening_exits()) catch_opening_exit();
  }

  /// The scheduler's `run-body`, which starts the process of each origin.
  core::DefinitionPtr run_body() const {
    core::Definition definition = in_scheduler("run-body");
    const Builder build(definition, definition.body.span);
    const Expr origin = build.local(0);
    const Expr pid = build.local(1);
    definition.body = build.integer(0);
    for (size_t i = bodies.size(); i-- > 0;) {
      Expr start = build.call(build.global(bodies[i]->id, bodies[i]->type), {pid});
      Expr is_it =
          build.binary(core::Op::Equal, Type::boolean(), origin, build.integer(static_cast<int64_t>(i + 1)));
      definition.body = i + 1 == bodies.size() ? start : build.conditional(is_it, start, definition.body);
    }
    if (exits_)
      definition.body = attempt(build, definition.body, call_scheduler(build, "exit-status", {pid}));
    return core::seal(std::move(definition));
  }

  std::unordered_map<DefId, core::DefinitionPtr> rewritten;
  std::vector<core::DefinitionPtr> bodies;

 private:
  /// Then an exit could be taken for a failure, or a failure for an exit.
  static bool handles_failure(const core::Definition* definition) {
    return definition->holds(Kind::Try) ||
           std::any_of(
               definition->mentions.begin(), definition->mentions.end(),
               [](const core::Mention& each) { return each.kind == Kind::Builtin && each.name.is("fail"); });
  }

  void rewrite(core::Definition& definition, Expr& expr) {
    for (Expr& part : expr.parts) rewrite(definition, part);
    const Builder build(definition, expr.span);
    if (is_builtin(expr, "process-wait")) {
      expr = call_scheduler(build, "wait-for", {});
    } else if (is_builtin(expr, "process-yield")) {
      expr = call_scheduler(build, "give-way", {});
    } else if (is_builtin(expr, "process-exit") && can_exit_) {
      expr = call_scheduler(build, "exit-with", {});
      exits_ = true;
    } else if (expr.is(Kind::Call) &&
               ((expr.parts.size() == 2 && is_builtin(expr.parts[0], "process-spawn")) ||
                (expr.parts.size() == 3 && is_builtin(expr.parts[0], "process-spawn-with-heap")))) {
      spawn(definition, expr);
    }
  }

  /// Whether evaluating it does nothing, so that it may wait until the process starts.
  bool is_inert(const Expr& body) const {
    if (body.is(Kind::Global)) return core::arity_of(program_, body) > 0;
    if (!body.is(Kind::Call)) return body.is(Kind::Lambda);
    return body.parts[0].is(Kind::Global) && core::arity_of(program_, body.parts[0]) >= body.parts.size() &&
           std::all_of(body.parts.begin() + 1, body.parts.end(),
                       [](const Expr& part) { return part.is(Kind::Local) || part.kind <= Kind::Nothing; });
  }

  void spawn(core::Definition& owner, Expr& call) {
    const Expr& body = call.parts[1];
    const std::vector<core::LocalId> captured = core::free_locals(body);
    const auto is_integer = [&](core::LocalId local) {
      return check::representation(owner.locals[local].type).is(check::TypeKind::Integer);
    };
    if (!is_inert(body) || captured.size() > kMostCaptured ||
        !std::all_of(captured.begin(), captured.end(), is_integer)) {
      return;
    }
    bodies.push_back(lifted(owner, body, captured));
    const Builder build(owner, call.span);
    Expr numbers = build.node(Kind::List, Type::list(Type::integer()));
    for (const core::LocalId local : captured) numbers.parts.push_back(build.local(local));
    call = call_scheduler(build, "spawn-from",
                          {build.integer(static_cast<int64_t>(bodies.size())), std::move(numbers),
                           call.parts.size() > 2 ? call.parts[2] : build.integer(0)});
  }

  /// A definition from the process's id to its exit status.
  core::DefinitionPtr lifted(const core::Definition& owner, Expr body,
                             const std::vector<core::LocalId>& captured) const {
    const Name name = Name::of(fmt::format("{}-process-{}", owner.name(), bodies.size() + 1));
    core::Definition definition{.id = core::derived_id(owner.item, name),
                                .item = owner.item,
                                .name_span = body.span,
                                .type = Type::function({Type::integer()}, Type::integer(), body.type->row)};
    const Builder build(definition, body.span);
    const core::LocalId pid = build.new_parameter(Name::of("pid"), Type::integer());
    definition.locals.insert(definition.locals.end(), owner.locals.begin(), owner.locals.end());
    core::walk(body, [](Expr& expr) {
      if (expr.is(Kind::Local) || expr.is(Kind::Bind)) ++expr.number;
    });

    std::vector<Expr> steps;
    for (const core::LocalId local : captured) {
      const Expr index = build.integer(static_cast<int64_t>(steps.size()));
      steps.push_back(build.let(local + 1, call_scheduler(build, "captured-by", {build.local(pid), index})));
    }
    if (body.is(Kind::Lambda)) {
      steps.push_back(build.node(Kind::Let, Type::nothing(), {body.parts[0], build.integer(0)}));
      steps.push_back(std::move(body.parts[1]));
    } else {
      steps.push_back(build.call(std::move(body), {build.integer(0)}));
    }
    definition.body = build.block(std::move(steps));
    return core::seal(std::move(definition));
  }

  /// In the first process, and not in one that it spawns.
  bool opening_exits() const {
    std::vector<DefId> waiting = {program_.opening};
    std::unordered_set<DefId> seen;
    while (!waiting.empty()) {
      const auto caller = rewritten.find(waiting.back());
      waiting.pop_back();
      if (caller == rewritten.end()) continue;
      for (const core::Mention& mention : caller->second->mentions) {
        if (seen.insert(mention.definition).second) waiting.push_back(mention.definition);
      }
    }
    return seen.contains(in_scheduler("exit-with").id);
  }

  void catch_opening_exit() {
    core::Definition opening = *rewritten[program_.opening];
    const Builder build(opening, opening.body.span);
    // An opening that exits prints no result, and only one that gives Nothing can leave it out. Any other
    // gets an exit back, for the emitter to refuse.
    if (check::signature_of(opening.type, 0).result.is(check::TypeKind::Nothing)) {
      opening.body = attempt(build, build.block({opening.body, build.nothing()}), build.nothing());
    } else {
      opening.body = build.block(
          {builtin_call(build, Type::nothing(), "process-exit", {build.integer(0)}), opening.body});
    }
    rewritten[program_.opening] = core::seal(std::move(opening));
  }

  const core::Program& program_;
  bool can_exit_ = false;
  bool exits_ = false;
};

core::Program scheduled(const core::Program& program, const threading::Closure& closure) {
  const Planner planner(program, closure);
  core::Program result =
      core::rewrite_each(program, kSchedule, mix(program.fingerprint, closure.fingerprint()),
                         [&](const core::DefinitionPtr& each) {
                           const auto found = planner.rewritten.find(each->id);
                           return found != planner.rewritten.end() ? found->second : each;
                         });
  std::vector<core::DefinitionPtr> runtime = scheduler().definitions;
  for (core::DefinitionPtr& each : runtime) {
    if (each->name().is("run-body")) each = planner.run_body();
  }
  core::add_file(result, std::move(runtime));
  for (const core::DefinitionPtr& body : planner.bodies) core::add_definition(result, body);
  return result;
}

}  // namespace

core::Program with_processes_scheduled(const core::Program& program, bool whole) {
  if (!core::mentions_builtin(program, kUsesProcesses, needs_scheduler)) return program;
  const auto closure = threading::closure(program, whole);
  if (closure->state() != threading::State::Machine) return program;
  return *program.memos->get<core::Program>(kPlan, mix(program.key, whole ? 1 : 0), program.fingerprint,
                                            [&] { return scheduled(program, *closure); });
}

}  // namespace codex::roc
