#include "roc/rewrite/pipeline.h"

namespace codex::roc {

core::Program rewritten(const core::Program& program, bool) { return program; }

}  // namespace codex::roc
