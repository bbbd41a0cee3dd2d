#pragma once

#include "core/program.h"

namespace codex::roc {

/// Codex has no continuations: `resume` is the identity, and a clause is the meaning of its operation while
/// the `with` runs. So the current clauses travel as a record of functions, `Handlers`, which every function
/// that may perform a handled operation takes last. A Handle that cannot be written so stays, for the emitter
/// to refuse.
core::Program with_handlers_passed(const core::Program& program, bool whole);

}  // namespace codex::roc
