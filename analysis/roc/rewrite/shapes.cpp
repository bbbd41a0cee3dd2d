#include "roc/rewrite/shapes.h"

#include <algorithm>

namespace codex::roc {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

Type pair_type(Type first, Type second) { return Type::named(check::tuple_name(2), {first, second}); }

Expr pair(const Builder& build, Expr first, Expr second) {
  const Type type = pair_type(first.type, second.type);
  Expr constructor =
      build.named(Kind::Constructor, Type::function(type->arguments, type), Name::of("MkTup2"));
  return exact_call(build, type, std::move(constructor), parts_of(std::move(first), std::move(second)));
}

Expr pair_pattern(const Builder& build, Expr first, Expr second) {
  const Type type = pair_type(first.type, second.type);
  return build.named(Kind::ConstructorPattern, type, Name::of("MkTup2"), 0,
                     parts_of(std::move(first), std::move(second)));
}

Expr exact_call(const Builder& build, Type result, Expr callee, std::vector<Expr> arguments) {
  arguments.insert(arguments.begin(), std::move(callee));
  return build.node(Kind::Call, result, std::move(arguments));
}

Expr builtin_call(const Builder& build, Type result, std::string_view name, std::vector<Expr> arguments) {
  std::vector<Type> parameters;
  for (const Expr& argument : arguments) parameters.push_back(argument.type);
  return exact_call(build, result,
                    build.named(Kind::Builtin, Type::function(parameters, result), Name::of(name)),
                    std::move(arguments));
}

bool calls_builtin(const Expr& expr, std::string_view name) {
  return expr.is(Kind::Call) && expr.parts[0].is(Kind::Builtin) && expr.parts[0].name.is(name);
}

bool is_atom(const Expr& expr) { return expr.kind >= Kind::Integer && expr.kind <= Kind::Local; }

Expr held(core::Definition& definition, Expr value, std::vector<Expr>& steps) {
  if (is_atom(value)) return value;
  const Builder build(definition, value.span);
  const core::LocalId local = build.new_local({}, value.type);
  steps.push_back(build.let(local, std::move(value)));
  return build.local(local);
}

Expr sequence(std::vector<Expr> steps, Expr result) {
  if (steps.empty()) return result;
  Expr block{.kind = Kind::Block, .type = result.type, .span = result.span, .parts = std::move(steps)};
  if (!result.is(Kind::Block)) {
    block.parts.push_back(std::move(result));
    return block;
  }
  for (Expr& step : result.parts) block.parts.push_back(std::move(step));
  return block;
}

void make_first_parameter(core::Definition& definition, core::LocalId local) {
  core::walk(definition.body, [&](Expr& expr) {
    if (!expr.is(Kind::Local) && !expr.is(Kind::Bind)) return;
    expr.number = expr.local() == local ? 0 : expr.number + (expr.local() < local ? 1 : 0);
  });
  std::rotate(definition.locals.begin(), definition.locals.begin() + local,
              definition.locals.begin() + local + 1);
  ++definition.arity;
}

}  // namespace codex::roc
