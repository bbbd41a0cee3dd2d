#pragma once

#include "core/program.h"

namespace codex::threading {

/// In Cobblestone, a `read-text` or `write-file` that nothing handles goes to `fat16-servicer-read` or
/// `fat16-servicer-write`, which may use the drives meanwhile. This writes that out, where the unit has them.
core::Program with_files_serviced(const core::Program& program);

}  // namespace codex::threading
