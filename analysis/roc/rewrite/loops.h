#pragma once

#include "core/program.h"

namespace codex::roc {

/// Roc turns only a definition's tail calls of itself into a loop. So a fold gets an accumulator, and
/// definitions that tail-call each other get a loop that runs them in turn.
core::Program with_loops(const core::Program& program);

}  // namespace codex::roc
