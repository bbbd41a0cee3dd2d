#pragma once

#include "roc/calling.h"

namespace codex::roc {

/// Roc computes what it can while compiling. It warns of a condition or a subject that it can compute. It
/// crashes on such a call if the callee leads back to the caller, and can on such a local if that is the leaf
/// of a recursive type. So each that might be one is wrapped in the builtin `__at-run-time`.
void defer_to_run_time(core::Definition& definition, const Calling& calling);

}  // namespace codex::roc
