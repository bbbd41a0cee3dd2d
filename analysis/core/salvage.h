#pragma once

#include "core/program.h"

namespace codex::core {

/// Leaves of a body with errors only its mentions, each as a call with arguments of the types that it wants.
/// So the definition keeps its place in the closure and most of its refusals, and no later pass meets an
/// expression of the wrong shape or type.
void salvage(Definition& definition);

}  // namespace codex::core
