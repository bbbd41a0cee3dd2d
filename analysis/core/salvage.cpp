#include "core/salvage.h"

#include <utility>

#include "core/build.h"

namespace codex::core {
namespace {

bool is_mention(const Expr& expr) {
  return expr.is(Kind::Global) || expr.is(Kind::Builtin) || expr.is(Kind::Operation);
}

/// `call` is the mention itself if nothing calls it.
Expr whole_call(Definition& definition, const Expr& mention, const Expr& call) {
  const Builder build(definition, call.span);
  std::vector<Expr> arguments;
  for (const check::Type wanted : check::signature_of(mention.type).parameters) {
    const size_t at = arguments.size() + 1;
    // Some builtins have a Roc form for one text only.
    const bool stays =
        at < call.parts.size() && call.parts[at].is(Kind::Text) && wanted.is(check::TypeKind::Text);
    arguments.push_back(stays ? call.parts[at] : build.node(Kind::Invalid, wanted));
  }
  return build.call(mention, std::move(arguments));
}

void collect_calls(Definition& definition, const Expr& expr, std::vector<Expr>& calls) {
  const bool is_called = expr.is(Kind::Call) && is_mention(expr.parts[0]);
  if (is_called || is_mention(expr))
    calls.push_back(whole_call(definition, is_called ? expr.parts[0] : expr, expr));
  for (size_t at = is_called ? 1 : 0; at < expr.parts.size(); ++at)
    collect_calls(definition, expr.parts[at], calls);
}

}  // namespace

void salvage(Definition& definition) {
  std::vector<Expr> steps;
  collect_calls(definition, definition.body, steps);
  const Builder build(definition, definition.body.span);
  steps.push_back(build.node(Kind::Invalid, check::signature_of(definition.type, definition.arity).result));
  definition.body = build.block(std::move(steps));
  definition.locals.resize(definition.arity);
}

}  // namespace codex::core
