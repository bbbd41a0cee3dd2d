#pragma once

#include <unordered_set>

#include "core/program.h"

namespace codex::core {

/// `list-push`, `list-snoc` and `list-insert-at`.
bool grows_list(Name builtin);

/// The Calls of those builtins that give a new list; every other one grows its operand for all holders.
/// Cobblestone copies a full list that lies under a later allocation, as a record's lists lie under the
/// record, and it copies a tail. So a call copies if its operand was read out of a record or a constructor or
/// is another list's tail, and its result is kept.
std::unordered_set<const Expr*> copying_pushes(const Definition& definition);

}  // namespace codex::core
