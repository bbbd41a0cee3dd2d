#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/machine.h"
#include "eval/value.h"

namespace codex::eval {

class Vm;

/// Unwinds the running process.
struct ProcessExit {
  int64_t status = 0;
};

/// The cooperative scheduler of docs/machine.md. A process starts when another waits or yields, and runs to
/// its end on top of that one.
class Processes {
 public:
  int64_t spawn(Machine& machine, Value body);
  int64_t wait(Vm& vm, int64_t pid);
  void yield(Vm& vm);

  void trace(std::vector<Object*>& roots) const { trace_values(bodies_, roots); }

 private:
  /// Runs the next ready process while this one is in `state`. False if none is ready.
  bool run_next(Vm& vm, Machine::ProcessState state);

  /// Unset once the process has started.
  std::array<Value, Machine::kProcessCount> bodies_;
  std::array<int64_t, Machine::kProcessCount> statuses_ = {};
};

}  // namespace codex::eval
