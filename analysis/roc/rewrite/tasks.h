#pragma once

#include "core/program.h"

namespace codex::roc {

/// A task runs when it is forked, so `fork` is a call, a Task is its result, and `await` is the identity.
/// Of several tasks the newest wins, as it is the first that Cobblestone starts.
core::Program with_tasks_run(const core::Program& program);

}  // namespace codex::roc
