#pragma once

#include "roc/emit/page.h"

/// The wording of the refusals that more than one writer makes.
namespace codex::roc {

/// For the Call of a builtin or an operation that has neither an idiom nor a door here.
void refuse_builtin(Page& page, const core::Expr& call);

/// Refuses, and gives false, unless the type has a Roc form.
bool require_writable(Page& page, check::Type type, Span span);

}  // namespace codex::roc
