#pragma once

#include "core/program.h"

namespace codex::roc {

/// Makes each Match one that Roc takes without a warning: a literal that has no Roc pattern becomes a binder
/// and a guard, an arm that can never be taken is dropped, and where the arms leave a case out, a last one
/// calls the builtin `__no-arm`.
void complete_matches(core::Definition& definition, const core::Program& program);

}  // namespace codex::roc
