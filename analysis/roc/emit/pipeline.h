#pragma once

#include "core/program.h"
#include "roc/rewrite/lazies.h"
#include "roc/store/store.h"

namespace codex::roc {

// Each stage gives a program that needs none of its rewrites back as it is.

/// With tasks, `lazy` values, processes, handlers and failures as plain values.
core::Program with_control_passed(const core::Program& program, bool whole,
                                  Remember remember = Remember::Effectful);

/// The writes of the program with its control passed.
Writes writes_of(const core::Program& program, bool whole);

/// After that, enough to say what is refused: the store and the loops add no refusal.
core::Program ready_to_judge(const core::Program& passed, bool whole);

/// After that, what is written.
core::Program ready_to_write(const Writes& writes, bool whole);

}  // namespace codex::roc
