#pragma once

#include "core/program.h"

namespace codex::roc {

/// Makes a step of each write inside an operand whose object is read again later, so that `follow_writes` can
/// hand the result to those reads.
void lift_writes(core::Definition& definition);

}  // namespace codex::roc
