#pragma once

#include <vector>

#include "core/program.h"

namespace codex::roc {

/// Calls `visit` on each expression whose value is the body's.
template <class Tree, class Visit>
void for_each_tail(Tree& expr, const Visit& visit) {
  using core::Kind;
  if (expr.is(Kind::If) || expr.is(Kind::Match)) {
    for (size_t at = 1; at < expr.parts.size(); ++at) for_each_tail(expr.parts[at], visit);
  } else if (expr.is(Kind::Arm)) {
    for_each_tail(expr.parts[1], visit);
  } else if (expr.is(Kind::Block) && !expr.parts.empty()) {
    for_each_tail(expr.parts.back(), visit);
  } else {
    visit(expr);
  }
}

/// Whether it calls that definition with exactly its arguments.
bool is_call_of(const core::Expr& expr, const core::Definition& callee);

/// Whether the definition builds a list or a text around its own result, as in `x & f rest`.
bool is_fold(const core::Definition& definition);
/// The fold, and the `name-acc` that it now starts.
std::vector<core::DefinitionPtr> with_accumulator(const core::Definition& fold);

/// Definitions that reach each other by tail calls.
struct TailCycle {
  std::vector<const core::Definition*> members;

  /// Its steps: one for each member, with that member's arguments, and last the result.
  check::TypeDeclaration step_type() const;
  /// `member`, which now starts the loop; its body as `name-turn`; and, for the first member, the loop.
  std::vector<core::DefinitionPtr> rewrite(const core::Definition& member) const;
};

/// `caller`, with each of its tail calls of `forwarder` replaced by that one's body.
core::DefinitionPtr with_inlined(const core::Definition& caller, const core::Definition& forwarder);

}  // namespace codex::roc
