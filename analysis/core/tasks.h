#pragma once

#include "core/program.h"

namespace codex::core {

/// A task runs when it is forked, so `fork` is a call and `await` takes its result. A Task is that result, or
/// the one-field record `Task a` that the Foreword declares for it. Of several tasks the newest wins, as it
/// is the first that Cobblestone starts. With any other `Task a` in the program, the builtins stay.
Program with_tasks_run(const Program& program);

}  // namespace codex::core
