#pragma once

#include "core/program.h"

namespace codex::roc {

/// Runs the cooperative scheduler of docs/machine.md as part of the program: spawning, waiting, yielding and
/// exiting become calls of Scheduler.codex, and an opening with scopes first holds itself to them. Handlers
/// and failures must already be passed. Where this cannot be done the builtins stay, for the emitter to
/// refuse.
core::Program with_processes_scheduled(const core::Program& program, bool whole);

}  // namespace codex::roc
