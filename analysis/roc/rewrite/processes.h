#pragma once

#include "core/program.h"

namespace codex::roc {

/// Runs the cooperative scheduler of docs/machine.md as part of the program. A process's body becomes a
/// definition, and its entry in the process table says which, with the Integers that it captured.
/// `process-exit` becomes a `fail`. A spawn or exit that cannot be written so stays, for the emitter to
/// refuse.
core::Program with_processes_scheduled(const core::Program& program, bool whole);

}  // namespace codex::roc
