#include "roc/rewrite/guards.h"

#include <iterator>
#include <unordered_map>
#include <utility>

#include "core/build.h"

namespace codex::roc {

using core::Expr;
using core::Kind;
using core::parts_of;

Expr with_fresh_locals(core::Definition& definition, Expr expr) {
  std::unordered_map<core::LocalId, core::LocalId> fresh;
  core::walk(expr, [&](Expr& part) {
    if (part.is(Kind::Bind)) {
      const core::Local old = definition.locals[part.local()];
      fresh[part.local()] = core::Builder(definition, {}).new_local(old.name, old.type);
    }
    if ((part.is(Kind::Bind) || part.is(Kind::Local)) && fresh.contains(part.local()))
      part.number = fresh[part.local()];
  });
  return expr;
}

void move_guard_into_if(core::Definition& definition, Expr& match, size_t arm) {
  const auto first = match.parts.begin() + static_cast<ptrdiff_t>(arm);
  const core::Builder build(definition, first->span);
  const Expr subject = match.parts[0];
  const Expr anything = build.node(Kind::Wildcard, subject.type);
  Expr test = with_fresh_locals(definition, build.arm(first->parts[0], std::move(first->parts[2])));
  first->parts.pop_back();
  Expr holds = build.node(Kind::Match, check::Type::boolean(),
                          parts_of(subject, std::move(test), build.arm(anything, build.boolean(false))));
  Expr taken = build.node(Kind::Match, match.type, parts_of(subject, std::move(*first)));
  Expr others = build.node(Kind::Match, match.type, parts_of(subject));
  std::move(first + 1, match.parts.end(), std::back_inserter(others.parts));
  match.parts.erase(first, match.parts.end());
  match.parts.push_back(
      build.arm(anything, build.conditional(std::move(holds), std::move(taken), std::move(others))));
}

}  // namespace codex::roc
