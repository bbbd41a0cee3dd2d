#include "roc/emit/run_time.h"

#include <algorithm>
#include <utility>

#include "roc/idioms.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using core::Expr;
using core::Kind;

class Deferrer {
 public:
  Deferrer(core::Definition& definition, const Calling& calling)
      : definition_(definition), calling_(calling), varies_(definition.locals.size(), true) {}

  /// Whether the value is sure to depend on the running program. Roc computes no call that is `guarded`.
  bool visit(Expr& expr, bool guarded) {
    switch (expr.kind) {
      case Kind::Local: return varies_[expr.local()];
      case Kind::Let: return let(expr, guarded);
      case Kind::Lambda: visit(expr.parts.back(), false); return false;
      case Kind::If:
        condition(expr.parts[0], guarded);
        visit(expr.parts[1], true);
        visit(expr.parts[2], true);
        return true;
      case Kind::Match: match(expr, guarded); return true;
      default: break;
    }
    bool varies = expr.is(Kind::Call) && calling_.of_callee(expr.parts[0]).effectful;
    for (Expr& part : expr.parts) varies |= visit(part, guarded);
    if (varies || guarded || !expr.is(Kind::Call) ||
        !calling_.in_one_cycle(definition_.id, expr.parts[0].definition))
      return varies;
    defer(expr.parts[0]);
    return true;
  }

 private:
  void match(Expr& expr, bool guarded) {
    condition(expr.parts[0], guarded);
    for (size_t at = 1; at < expr.parts.size(); ++at) {
      std::vector<Expr>& arm = expr.parts[at].parts;
      visit(arm[1], true);
      if (arm.size() == 3) condition(arm[2], true);
    }
  }

  bool let(Expr& expr, bool guarded) {
    const bool varies = visit(expr.parts[1], guarded);
    if (!varies && shows_leaf(expr.parts[1])) defer(expr.parts[1]);
    core::walk(expr.parts[0], [&](const Expr& part) {
      if (part.is(Kind::Bind)) varies_[part.local()] = varies;
    });
    return varies;
  }

  /// Whether it is data with a recursive type's fieldless tag that no other tag of such a type encloses.
  bool shows_leaf(const Expr& expr) const {
    if (expr.type.is(check::TypeKind::Named) && calling_.types().is_recursive(expr.type->name))
      return expr.is(Kind::Constructor);
    const bool is_data = expr.is(Kind::List) || expr.is(Kind::Record) ||
                         (expr.is(Kind::Call) && expr.parts[0].is(Kind::Constructor));
    return is_data && std::any_of(expr.parts.begin(), expr.parts.end(), [&](const Expr& part) {
             return shows_leaf(part.is(Kind::FieldValue) ? part.parts[0] : part);
           });
  }

  void condition(Expr& expr, bool guarded) {
    if (!visit(expr, guarded)) defer(expr);
  }

  void defer(Expr& expr) {
    const check::Type type = expr.type;
    expr = builtin_call({definition_, {}}, type, kAtRunTime, core::parts_of(std::move(expr)));
  }

  core::Definition& definition_;
  const Calling& calling_;
  std::vector<bool> varies_;
};

}  // namespace

void defer_to_run_time(core::Definition& definition, const Calling& calling) {
  Deferrer(definition, calling).visit(definition.body, false);
}

}  // namespace codex::roc
