#pragma once

#include <vector>

#include "roc/emit/emit.h"

namespace codex::roc {

/// Query `rocemit-hints`: what the roots reach in one file that rocemit, the upstream emitter, refuses. None
/// blocks.
std::vector<Refusal> rocemit_refusals(const core::Program& program, FileId file);

}  // namespace codex::roc
