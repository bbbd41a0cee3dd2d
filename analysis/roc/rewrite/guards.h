#pragma once

#include "core/program.h"

namespace codex::roc {

/// A copy of `expr` whose binders are new locals.
core::Expr with_fresh_locals(core::Definition& definition, core::Expr expr);

/// Moves the guarded arm at that index, and those after it, into a last arm: `if` the pattern fits and the
/// guard holds, its body, else a match of the remaining arms. The subject must be an atom.
void move_guard_into_if(core::Definition& definition, core::Expr& match, size_t arm);

}  // namespace codex::roc
