#include "roc/store/stored_definition.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/fuel.h"
#include "core/rewrite.h"
#include "roc/idioms.h"
#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/guards.h"
#include "roc/rewrite/shapes.h"
#include "roc/rewrite/state_passing.h"
#include "roc/store/accessors.h"
#include "roc/store/uses.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;
using Steps = std::vector<Expr>;

bool is_list_pattern(const Expr& pattern) {
  return pattern.is(Kind::EmptyListPattern) || pattern.is(Kind::ConsPattern);
}

/// Turns each use of a shared object into a call of an accessor, and gives everything its new type.
class ObjectRewriter {
 public:
  ObjectRewriter(core::Definition& definition, const StorePlan& plan, const Calling& calling,
                 StoreTypes& types)
      : definition_(definition), plan_(plan), calling_(calling), types_(types), accessors_(types) {}

  void run() {
    core::walk(definition_.body, [&](Expr& expr) {
      if (expr.is(Kind::Match)) lift_list_patterns(expr);
    });
    wrap_function_names(definition_.body);
    for (core::Local& local : definition_.locals) local.type = types_.represent(local.type);
    rewrite(definition_.body);
  }

 private:
  Builder at(const Expr& expr) { return {definition_, expr.span}; }
  bool is_shared(Type type) const { return plan_.layout.is_shared(type); }
  Expr opened(Type type, Expr object) {
    const Builder build = at(object);
    return accessors_.get(build, type, current_state(build, plan_.layout.store()), std::move(object));
  }

  /// A pattern cannot look through an index. So one for a shared list, unless it is the subject's own,
  /// becomes a binder, which the guard and then the body match.
  void lift_list_patterns(Expr& match) {
    for (size_t at = 1; at < match.parts.size(); ++at) {
      Expr& arm = match.parts[at];
      if (!arm.is(Kind::Arm)) continue;
      // Room for a guard, so that adding one cannot move the pattern while it is walked.
      arm.parts.reserve(3);
      lift_inside(arm.parts[0], arm, true);
    }
  }

  void lift_inside(Expr& pattern, Expr& arm, bool is_opened) {
    if (is_opened || !is_list_pattern(pattern) || !is_shared(pattern.type)) {
      for (size_t at = 0; at < pattern.parts.size(); ++at)
        lift_inside(pattern.parts[at], arm, pattern.is(Kind::ConsPattern) && at == 1);
      return;
    }
    const Builder build = at(pattern);
    const core::LocalId list = build.new_local(Name::of("list"), pattern.type);
    const Expr inner = std::exchange(pattern, build.bind(list));
    Expr test = with_fresh_locals(
        definition_, build.arm(inner, arm.parts.size() == 3 ? arm.parts[2] : build.boolean(true)));
    const Type result = arm.parts[1].type;
    arm.parts[1] = build.node(Kind::Match, result,
                              parts_of(build.local(list), build.arm(inner, std::move(arm.parts[1]))));
    Expr guard =
        build.node(Kind::Match, Type::boolean(),
                   parts_of(build.local(list), std::move(test),
                            build.arm(build.node(Kind::Wildcard, inner.type), build.boolean(false))));
    arm.parts.resize(3);
    arm.parts[2] = std::move(guard);
  }

  /// A definition named as a value whose kind takes the store becomes a lambda, which can take it.
  void wrap_function_names(Expr& expr) {
    for (size_t at = expr.is(Kind::Call) && expr.parts[0].is(Kind::Global) ? 1 : 0; at < expr.parts.size();
         ++at) {
      wrap_function_names(expr.parts[at]);
    }
    const core::Definition* named =
        expr.is(Kind::Global) ? calling_.program().find(expr.definition) : nullptr;
    if (named == nullptr) return;
    const Builder build = at(expr);
    const Convention convention = calling_.of_definition(*named, expr.type);
    if (named->arity == 0) {
      expr = exact_call(build, convention.result, std::move(expr), {});
    } else if (plan_.layout.stored_functions.contains(function_key(expr.type))) {
      Expr lambda = build.node(Kind::Lambda, expr.type);
      Steps arguments;
      for (const Type parameter : convention.parameters) {
        lambda.parts.push_back(build.bind(build.new_local(Name::of("arg"), parameter)));
        arguments.push_back(build.local(lambda.parts.back().local()));
      }
      lambda.parts.push_back(exact_call(build, convention.result, std::move(expr), std::move(arguments)));
      expr = std::move(lambda);
    }
  }

  void rewrite(Expr& expr) {
    const Type type = expr.type;
    const Type first = expr.parts.empty() ? Type{} : expr.parts[0].type;
    const bool makes = expr.is(Kind::List) || expr.is(Kind::Record) || makes_list(expr);
    const bool writes = is_write(expr) && is_shared(written_operand(expr).type);
    std::vector<Type> to_open(expr.parts.size());
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      if (opens_list(expr, at) && is_shared(expr.parts[at].type)) to_open[at] = expr.parts[at].type;
    }
    if (expr.is(Kind::Field) && is_shared(first)) to_open[0] = first;
    if (expr.is(Kind::Match) && is_shared(first) && matches_list(expr)) return rewrite_list_match(expr);

    for (Expr& part : expr.parts) rewrite(part);
    rename(expr);
    if (expr.kind > Kind::Global && expr.kind <= Kind::Operation) {
      // Only a function value takes the store, and `adapt_calls` left none of these as one.
      expr.type = types_.signature(type, core::arity_of(calling_.program(), expr), false);
    } else if (!expr.is(Kind::Global)) {
      expr.type = makes ? types_.contents(type) : types_.represent(type);
    }
    if (writes) return rewrite_write(expr, type);
    if (expr.op == core::Op::Equal || expr.op == core::Op::NotEqual) return rewrite_comparison(expr, first);
    if (calls_builtin(expr, "list-at") && to_open[1]) {
      const Builder build = at(expr);
      const Type element = expr.type;
      expr = accessors_.element(build, to_open[1], current_state(build, plan_.layout.store()),
                                std::move(expr.parts[1]), std::move(expr.parts[2]));
      expr.type = element;
      return;
    }
    if (calls_builtin(expr, "__list-tail") && plan_.layout.is_viewed(type)) {
      expr = accessors_.tail(at(expr), type, std::move(expr.parts[1]));
      return;
    }
    Steps steps;
    open_operands(expr, to_open, steps);
    if (makes && is_shared(type)) {
      const Builder build = at(expr);
      expr = accessors_.make(build, type, Expr(std::move(expr)));
    }
    expr = sequence(std::move(steps), std::move(expr));
  }

  void rename(Expr& expr) {
    if (expr.is(Kind::Record)) expr.name = types_.contents(check::representation(expr.type))->name;
    if (expr.is(Kind::Constructor) || expr.is(Kind::ConstructorPattern)) {
      expr.name = types_.constructor_name(expr.name, check::signature_of(expr.type).result);
    }
    const core::Definition* named =
        expr.is(Kind::Global) ? calling_.program().find(expr.definition) : nullptr;
    const StorePlan::Instance* instance = named != nullptr ? plan_.find(*named, expr.type) : nullptr;
    if (instance == nullptr) return;
    expr.definition = instance->id;
    expr.name = instance->id.name();
    expr.type = types_.signature(expr.type, named->arity, instance->threaded);
  }

  /// An object is read when the operation runs, which is after all its operands have.
  void open_operands(Expr& expr, const std::vector<Type>& to_open, Steps& steps) {
    const auto first =
        std::find_if(to_open.begin(), to_open.end(), [](Type type) { return static_cast<bool>(type); });
    if (first == to_open.end()) return;
    const size_t begin = expr.is(Kind::Call) ? 1 : 0;
    const bool may_write =
        std::any_of(expr.parts.begin() + (first - to_open.begin()) + 1, expr.parts.end(), calls_out);
    for (size_t at = begin; at < expr.parts.size(); ++at) {
      if (may_write) expr.parts[at] = held(definition_, std::move(expr.parts[at]), steps);
      if (to_open[at]) expr.parts[at] = opened(to_open[at], std::move(expr.parts[at]));
    }
    if (!expr.is(Kind::Call)) return;
    std::vector<Type> parameters;
    for (size_t at = 1; at < expr.parts.size(); ++at) parameters.push_back(expr.parts[at].type);
    expr.parts[0].type = Type::function(parameters, expr.type, check::signature_of(expr.parts[0].type).row);
  }

  static bool calls_out(const Expr& expr) {
    return (expr.is(Kind::Call) && !expr.parts[0].is(Kind::Builtin) &&
            !expr.parts[0].is(Kind::Constructor)) ||
           std::any_of(expr.parts.begin(), expr.parts.end(), calls_out);
  }

  void rewrite_write(Expr& expr, Type type) {
    const Builder build = at(expr);
    if (expr.is(Kind::Call)) {
      const Name builtin = expr.parts[0].name;
      expr.parts.erase(expr.parts.begin());
      expr = accessors_.write_list(build, type, builtin, std::move(expr.parts));
      return;
    }
    Steps steps;
    const Expr object = held(definition_, std::move(expr.parts[0]), steps);
    if (calls_out(expr.parts[1])) expr.parts[1] = held(definition_, std::move(expr.parts[1]), steps);
    expr.parts[0] = opened(type, object);
    expr.type = expr.parts[0].type;
    expr = sequence(std::move(steps), accessors_.put(build, type, object, std::move(expr)));
  }

  void rewrite_comparison(Expr& expr, Type type) {
    if (!types_.reaches_shared(type)) return;
    const Builder build = at(expr);
    Steps steps;
    Expr left = held(definition_, std::move(expr.parts[0]), steps);
    Expr right = held(definition_, std::move(expr.parts[1]), steps);
    Expr same = accessors_.equal(build, type, current_state(build, plan_.layout.store()), std::move(left),
                                 std::move(right));
    expr = sequence(std::move(steps), expr.op == core::Op::Equal ? std::move(same)
                                                                 : build.node(Kind::Not, Type::boolean(),
                                                                              parts_of(std::move(same))));
  }

  static bool matches_list(const Expr& match) {
    return std::any_of(match.parts.begin() + 1, match.parts.end(),
                       [](const Expr& arm) { return is_list_pattern(arm.parts[0]); });
  }

  /// The patterns see the list's contents. A binder of the whole is the same object, and one of a tail a new
  /// one or a view.
  void rewrite_list_match(Expr& match) {
    const Type type = match.parts[0].type;
    Steps steps;
    rewrite(match.parts[0]);
    const Expr object = held(definition_, std::move(match.parts[0]), steps);
    const bool is_viewed = plan_.layout.is_viewed(type);
    match.parts[0] = opened(type, object);
    for (size_t index = 1; index < match.parts.size(); ++index) {
      Expr& arm = match.parts[index];
      rewrite(arm);
      Expr* rest = arm.parts.data();
      for (; rest->is(Kind::ConsPattern); rest = &rest->parts[1]) rest->type = match.parts[0].type;
      rest->type = match.parts[0].type;
      if (!rest->is(Kind::Bind)) continue;
      const Builder build = at(*rest);
      const core::LocalId binder = rest->local();
      const bool is_whole = rest == arm.parts.data();
      *rest = build.bind(build.new_local(Name::of("rest"), rest->type));
      const Expr value = is_whole    ? object
                         : is_viewed ? accessors_.tail(build, type, object)
                                     : accessors_.make(build, type, build.local(rest->local()));
      for (size_t part = 1; part < arm.parts.size(); ++part) bind_if_read(arm.parts[part], binder, value);
    }
    match.type = types_.represent(match.type);
    match = sequence(std::move(steps), std::move(match));
  }

  void bind_if_read(Expr& scope, core::LocalId binder, const Expr& value) {
    const Builder build = at(scope);
    const core::Local original = definition_.locals[binder];
    std::optional<core::LocalId> own;
    core::walk(scope, [&](Expr& expr) {
      if (!expr.is(Kind::Local) || expr.local() != binder) return;
      if (!own) own = build.new_local(original.name, original.type);
      expr.number = *own;
    });
    if (own) scope = sequence(parts_of(build.let(*own, value)), std::move(scope));
  }

  core::Definition& definition_;
  const StorePlan& plan_;
  const Calling& calling_;
  StoreTypes& types_;
  Accessors accessors_;
};

/// Whether it could print, touch any state, or read the store. What threads Mem is not settled yet.
bool is_ordered(const Expr& expr) {
  if (expr.is(Kind::Lambda)) return false;
  if (expr.is(Kind::Call) && !expr.parts[0].is(Kind::Constructor)) {
    const Idiom* idiom =
        expr.parts[0].is(Kind::Builtin) ? find_idiom(expr.parts[0].name.text(), On::Integer, false) : nullptr;
    if (idiom == nullptr || idiom->is_effectful() || threading::find_door(expr.parts[0].name) != nullptr)
      return true;
  }
  return std::any_of(expr.parts.begin(), expr.parts.end(), is_ordered);
}

void start_store(core::Definition& opening, core::LocalId store, StoreTypes& types) {
  const Builder build(opening, {});
  const core::LocalId result = build.new_local(Name::of("result"), opening.body.type->arguments[1]);
  Expr pattern = pair_pattern(build, build.node(Kind::Wildcard, types.layout().store()), build.bind(result));
  Steps steps = parts_of(build.let(store, Accessors(types).empty(build)));
  Expr body = sequence(std::move(steps), std::move(opening.body));
  Expr last = std::move(body.parts.back());
  if (last.is(Kind::Call) && last.parts[0].is(Kind::Constructor)) {
    body.parts.back() = std::move(last.parts[2]);
  } else {
    body.parts.back() = build.node(Kind::Let, Type::nothing(), parts_of(std::move(pattern), std::move(last)));
    body.parts.push_back(build.local(result));
  }
  body.type = body.parts.back().type;
  opening.body = std::move(body);
}

}  // namespace

core::DefinitionPtr with_store_passed(const core::Definition& original, const StorePlan::Instance& instance,
                                      const StorePlan& plan, const Calling& calling, StoreTypes& types) {
  core::Definition definition = in_exact_calls(original, calling);
  const check::Substitution local_instances = uses_of(definition, calling.program()).local_instances;
  core::retype(definition, [&](Type type) {
    return instantiate(check::substitute(type, local_instances), instance.arguments);
  });
  definition.id = instance.id;
  ObjectRewriter(definition, plan, calling, types).run();

  const Type store = plan.layout.store();
  const auto takes_store = [&](const Expr& expr) {
    const Type function = check::representation(expr.is(Kind::Call) ? expr.parts[0].type : expr.type);
    const bool is_given = expr.is(Kind::Call) && expr.parts.size() > 1 && expr.parts[1].type == store;
    return function.is(check::TypeKind::Function) && function->arguments[0] == store && !is_given;
  };
  const bool is_opening = definition.id == calling.program().opening;
  try {
    const core::LocalId first =
        pass_state(definition, {Name::of("store"), store, takes_store, is_ordered}, instance.threaded);
    definition.type = types.signature(definition.type, definition.arity, instance.threaded && !is_opening);
    if (instance.threaded && is_opening) start_store(definition, first, types);
    if (instance.threaded && !is_opening) make_first_parameter(definition, first);
  } catch (const OutOfFuel&) {
    definition.body = {.span = definition.name_span};
  }
  // Core has no call without arguments.
  core::walk(definition.body, [](Expr& expr) {
    if (expr.is(Kind::Call) && expr.parts.size() == 1) expr = Expr(std::move(expr.parts[0]));
  });
  return core::seal(std::move(definition));
}

}  // namespace codex::roc
