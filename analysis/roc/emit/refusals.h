#pragma once

#include "roc/emit/page.h"

/// The wording of the refusals that more than one writer makes.
namespace codex::roc {

/// For the Call of a builtin or an operation that has neither an idiom nor a door here.
void refuse_builtin(Page& page, const core::Expr& call);

/// Refuses each write to what is a copy in Roc and not in Cobblestone: a list's tail, or a `lazy`'s value.
void refuse_writes_to_copies(Page& page, const core::Definition& definition);

/// Refuses, and gives false, unless the type has a Roc form.
bool require_writable(Page& page, check::Type type, Span span);

}  // namespace codex::roc
