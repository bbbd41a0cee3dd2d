#pragma once

#include "core/program.h"

namespace codex::threading {

/// With the builtins for channels and for watching or ending a process replaced by those of Supervisor.codex.
core::Program with_supervisor(const core::Program& program);

}  // namespace codex::threading
