#include "roc/sharing/tails.h"

#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {

using core::Expr;
using core::Kind;

void find_tails(const core::Definition& definition, ObjectTypes& types, const SummaryOf& summary_of,
                BodySharing& found) {
  std::vector<bool> is_tail(definition.locals.size());
  core::walk(definition.body, [&](const Expr& expr) {
    const bool calls_value = expr.is(Kind::Call) && !is_named(expr.parts[0]);
    found.summary.may_write |=
        is_write(expr) || calls_value || (expr.is(Kind::Global) && summary_of(expr.definition).may_write);
    if (calls_builtin(expr, "list-set-at")) found.element_writes.push_back(erased(expr.type));
    if (expr.is(Kind::ConsPattern) && expr.parts.back().is(Kind::Bind))
      is_tail[expr.parts.back().local()] = true;
    if (calls_builtin(expr, "__list-tail") || (expr.is(Kind::Local) && is_tail[expr.local()]))
      found.kept_tails.push_back(erased(expr.type));
  });
  if (found.summary.may_write) return;
  std::erase_if(found.kept_tails,
                [&](check::Type tail) { return !types.can_hold(definition.body.type, tail); });
}

}  // namespace codex::roc
