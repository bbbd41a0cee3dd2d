#pragma once

#include "core/program.h"

namespace codex::roc {

/// Roc cannot unwind. In a program that has a `trying`, every function that may reach a `fail` gives an
/// `Outcome`, `Done` or `Failed`, which its caller looks at; a `trying` is a match on one. A timeout never
/// expires, so it is its body. A Try that cannot be written so stays, for the emitter to refuse.
core::Program with_failures_returned(const core::Program& program, bool whole);

}  // namespace codex::roc
