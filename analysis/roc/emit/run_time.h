#pragma once

#include "roc/calling.h"

namespace codex::roc {

/// Roc computes what it can while compiling. It warns of a condition or a subject that it can compute, and it
/// crashes on such a call if the callee leads back to the caller. So each that might be one is wrapped in the
/// builtin `__at-run-time`.
void defer_to_run_time(core::Definition& definition, const Calling& calling);

}  // namespace codex::roc
