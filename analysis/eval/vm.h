#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "eval/code.h"
#include "eval/device.h"
#include "eval/heap.h"
#include "eval/machine.h"
#include "eval/memory.h"
#include "eval/processes.h"
#include "eval/run.h"
#include "eval/stop.h"
#include "threading/doors.h"

namespace codex::eval {

/// Runs compiled functions. Calls use its own stack and not the host's.
class Vm {
 public:
  Vm(const core::Program& program, const Host& host, threading::State state)
      : program(program),
        host(host),
        state(state),
        heap(host.limits),
        memory(heap),
        machine(memory, host.media),
        processes(machine) {}

  /// Only while nothing is running. Throws Stop, ProgramExit and Cancelled.
  Value call(Value closure, std::span<const Value> arguments);
  /// Where a Stop came from.
  void describe_stack(Outcome& outcome) const;
  void print(std::string_view bytes);

  const core::Program& program;
  const Host& host;
  const threading::State state;
  Heap heap;
  Code code;
  Memory memory;
  Machine machine;
  Processes processes;
  Device device;

 private:
  static constexpr uint32_t kHousekeepingPeriod = 1024;

  /// A call in progress. `next` is the instruction after the one that it is at.
  struct Frame {
    const Function* function = nullptr;
    const Instruction* next = nullptr;
    size_t base = 0;
  };
  struct Guard {
    Frame frame;
    size_t depth;
    size_t bindings;
    uint32_t message;
  };
  struct Binding {
    uint32_t slot;
    Value displaced;
  };

  /// The calls of one process.
  struct Process {
    std::vector<Value> stack = {};
    Frame running;
    std::vector<Frame> callers = {};
    std::vector<Guard> guards = {};
    std::vector<Value> slots = {};
    std::vector<Binding> bindings = {};

    void trace(std::vector<Object*>& roots);
  };

  void execute();
  /// The instructions that are too rare or too slow to be worth a place in `execute`.
  void execute_rare(const Instruction& instruction);
  void push_frame(size_t base);
  /// Starts `function` in the running frame, where its arguments already are.
  void enter(const Function& function);
  /// The same for a closure, which may take more arguments or fewer.
  void enter_closure(Value closure, size_t count);
  /// A function that applies what follows its `count` arguments to them; with none, it returns it.
  const Function& continuation(size_t count);
  /// May put another process in this one's place.
  void schedule(Request request, Value* arguments);
  /// It has this one's handlers, and is outside every `trying`.
  Process new_process(Value body);
  void fail(Value message);
  void unbind(size_t keep);
  void grow_stack(size_t size);
  void housekeep();

  Process process_;
  int64_t pid_ = 0;
  std::array<Process, Machine::kProcessCount> paused_;
  std::unordered_map<size_t, Function> continuations_;
  uint32_t calls_to_housekeeping_ = kHousekeepingPeriod;
};

inline void Vm::push_frame(size_t base) {
  if (process_.callers.size() >= host.limits.call_depth) {
    trap("the recursion does not end: {} calls are in progress", process_.callers.size());
  }
  process_.callers.push_back(process_.running);
  process_.running.base = base;
}

inline void Vm::enter(const Function& function) {
  process_.running.function = &function;
  process_.running.next = function.code.data();
  if (process_.running.base + function.registers > process_.stack.size())
    grow_stack(process_.running.base + function.registers);
  if (--calls_to_housekeeping_ == 0 || heap.wants_collection()) housekeep();
}

}  // namespace codex::eval
