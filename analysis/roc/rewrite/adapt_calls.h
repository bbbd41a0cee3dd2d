#pragma once

#include "roc/calling.h"

namespace codex::roc {

/// Makes every Call one Roc call, and every Lambda one Roc function, by the conventions of `calling`.
///
/// Afterwards a callee has exactly its arguments, which may be none. A partial application, a builtin or
/// constructor used as a value, a `lazy`, and a function that goes where another convention is expected have
/// become lambdas. The Lambda of a `lazy` has `number` 1. A value whose type holds functions of the wrong
/// convention, where no lambda can mend it, is wrapped in a Retype; no other Retype is left.
void adapt_calls(core::Definition& definition, const Calling& calling);

}  // namespace codex::roc
