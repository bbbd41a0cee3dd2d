#pragma once

#include <string>
#include <utility>

#include "base/format.h"
#include "eval/run.h"

namespace codex::eval {

/// Ends the run. The Vm's frames are left as they were, to say where.
struct Stop {
  Ending ending;
  std::string message;
};

/// Ends the run well: the first process has called `process-exit`.
struct ProgramExit {};

template <class... Arguments>
[[noreturn]] void trap(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Stop{Ending::Trapped, fmt::format(message, std::forward<Arguments>(arguments)...)};
}

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Stop{Ending::Refused, fmt::format(message, std::forward<Arguments>(arguments)...)};
}

}  // namespace codex::eval
