#pragma once

#include "core/program.h"

namespace codex::roc {

/// Roc cannot suspend a call. In a program that holds the scheduler, every function that may reach its
/// `pause-process` gives a ProcessStep. The opening hands its own to `run-processes`, so its body is left as
/// a list: of its result, or empty if it exits.
core::Program with_pauses_returned(const core::Program& program, bool whole);

}  // namespace codex::roc
