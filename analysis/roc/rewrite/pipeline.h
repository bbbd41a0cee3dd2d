#pragma once

#include <string>
#include <vector>

#include "core/program.h"

namespace codex::roc {

/// The program after the rewrites that decide what is refused. One that needs none comes back as it is.
core::Program rewritten(const core::Program& program, bool whole);

}  // namespace codex::roc
