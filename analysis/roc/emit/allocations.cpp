#include "roc/emit/allocations.h"

#include <unordered_set>

#include "base/fuel.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {

using check::TypeKind;
using core::Expr;
using core::Kind;

bool Allocations::may_allocate(const Expr& expr) {
  std::vector<DefId> runs;
  return allocates_itself(expr, runs) || (!runs.empty() && definition_allocates(runs[0]));
}

bool Allocations::allocates_itself(const Expr& expr, std::vector<DefId>& runs) const {
  const Expr& head = expr.is(Kind::Call) ? expr.parts[0] : expr;
  if (head.is(Kind::Global)) {
    const core::Definition* definition = program_.find(head.definition);
    const size_t arguments = expr.is(Kind::Call) ? expr.parts.size() - 1 : 0;
    runs.push_back(head.definition);
    return definition == nullptr || definition->arity != arguments;
  }
  const TypeKind made = check::representation(expr.type)->kind;
  const bool is_object =
      made == TypeKind::List || made == TypeKind::Named || made == TypeKind::Text || made == TypeKind::Vector;
  if (expr.is(Kind::Call)) return is_object || made == TypeKind::Function || !head.is(Kind::Builtin);
  return expr.is(Kind::Lambda) || expr.is(Kind::Lazy) || expr.is(Kind::Handle) || expr.is(Kind::List) ||
         expr.is(Kind::Record) || (expr.is(Kind::Operation) && made != TypeKind::Function) ||
         ((expr.is(Kind::Binary) || expr.is(Kind::Constructor) || expr.is(Kind::Builtin)) && is_object) ||
         expr.is(Kind::ConsPattern);
}

bool Allocations::body_allocates(const Expr& expr, std::vector<DefId>& runs) const {
  // A restore may take back what the caller allocated.
  if (allocates_itself(expr, runs) || calls_builtin(expr, "__heap-restore")) return true;
  for (size_t at = 0; at < expr.parts.size(); ++at) {
    if (!names_callee(expr, at) && body_allocates(expr.parts[at], runs)) return true;
  }
  return false;
}

bool Allocations::definition_allocates(DefId id) {
  std::unordered_set<DefId> seen;
  for (std::vector<DefId> runs = {id}; !runs.empty();) {
    throw_if_cancelled();
    const DefId next = runs.back();
    runs.pop_back();
    if (!seen.insert(next).second) continue;
    const auto known = known_.find(next);
    if (known != known_.end() ? known->second : body_allocates(program_.find(next)->body, runs))
      return known_[id] = true;
  }
  for (const DefId each : seen) known_[each] = false;
  return false;
}

}  // namespace codex::roc
