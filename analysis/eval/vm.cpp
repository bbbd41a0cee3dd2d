#include "eval/vm.h"

#include <algorithm>
#include <utility>

#include "base/cce.h"
#include "eval/stop.h"

namespace codex::eval {
namespace {

constexpr size_t kMostCallsShown = 20;

}  // namespace

Value Vm::call(Value closure, std::span<const Value> arguments) {
  process_.slots.resize(code.slot_count);
  grow_stack(arguments.size() + 1);
  std::copy(arguments.begin(), arguments.end(), process_.stack.begin());
  push_frame(0);
  enter_closure(closure, arguments.size());
  execute();
  return process_.stack[0];
}

void Vm::print(std::string_view bytes) {
  heap.spend(1 + bytes.size() / Heap::kBytesPerStep);
  host.write(bytes);
}

void Vm::describe_stack(Outcome& outcome) const {
  for (size_t depth = process_.callers.size() + 1; depth-- > 0;) {
    const Frame& frame = depth == process_.callers.size() ? process_.running : process_.callers[depth];
    const Function* function = frame.function;
    if (function == nullptr || !function->definition) continue;
    const auto begun = static_cast<size_t>(frame.next - function->code.data());
    const Site site = Site::in(function->item, function->spans[std::max<size_t>(begun, 1) - 1]);
    if (outcome.calls_left_out == 0 && !outcome.calls.empty() && outcome.calls.back().site == site) {
      ++outcome.calls.back().repeats;
    } else if (outcome.calls.size() < kMostCallsShown) {
      outcome.calls.push_back({function->definition.name(), site});
    } else {
      ++outcome.calls_left_out;
    }
  }
}

void Vm::enter_closure(Value closure, size_t count) {
  const Closure& callee = closure.closure();
  const Function& function = *callee.function;
  const size_t wanted = function.arity - callee.applied.size();
  grow_stack(process_.running.base + count + function.registers + 1);
  Value* arguments = &process_.stack[process_.running.base];
  if (count < wanted) {
    std::vector<Value> applied = callee.applied;
    applied.insert(applied.end(), arguments, arguments + count);
    *arguments = heap.closure(function, callee.captured, std::move(applied));
    return enter(continuation(0));
  }
  if (const size_t extra = count - wanted; extra > 0) {
    // The arguments that are left over wait in a frame of their own, under the callee's.
    std::rotate(arguments, arguments + wanted, arguments + count);
    process_.running.function = &continuation(extra);
    process_.running.next = process_.running.function->code.data();
    push_frame(process_.running.base + extra);
    arguments += extra;
  }
  if (!callee.applied.empty()) {
    std::copy_backward(arguments, arguments + wanted, arguments + function.arity);
    std::copy(callee.applied.begin(), callee.applied.end(), arguments);
  }
  std::copy(callee.captured.begin(), callee.captured.end(), arguments + function.arity);
  enter(function);
}

const Function& Vm::continuation(size_t count) {
  Function& function = continuations_[count];
  if (function.code.empty()) {
    const auto size = static_cast<uint32_t>(count);
    function.registers = size + 1;
    function.code = {{.opcode = count == 0 ? Opcode::Return : Opcode::TailApply, .b = size, .c = size}};
  }
  return function;
}

void Vm::fail(Value message) {
  if (process_.guards.empty()) trap("`fail` outside every `trying`: {}", cce::decode(message.units()));
  const Guard guard = process_.guards.back();
  process_.guards.pop_back();
  unbind(guard.bindings);
  process_.callers.resize(guard.depth);
  process_.running = guard.frame;
  process_.stack[process_.running.base + guard.message] = message;
  housekeep();
}

void Vm::unbind(size_t keep) {
  for (; process_.bindings.size() > keep; process_.bindings.pop_back()) {
    process_.slots[process_.bindings.back().slot] = process_.bindings.back().displaced;
  }
}

void Vm::grow_stack(size_t size) {
  if (size <= process_.stack.size()) return;
  const size_t larger = size + size / 2;
  heap.reserve((larger - process_.stack.size()) * sizeof(Value));
  process_.stack.reserve(larger);
  process_.stack.resize(larger);
}

void Vm::housekeep() {
  heap.spend(1 + kHousekeepingPeriod - calls_to_housekeeping_);
  calls_to_housekeeping_ = kHousekeepingPeriod;
  if (!heap.wants_collection()) return;

  std::vector<Object*> roots;
  trace_values(code.constants, roots);
  process_.trace(roots);
  for (Process& other : paused_) other.trace(roots);
  heap.collect(std::move(roots));
}

void Vm::Process::trace(std::vector<Object*>& roots) {
  if (running.function == nullptr) return;
  // What lies above the running call is dead, and must not point at freed objects when a call reuses it.
  const size_t top = running.base + running.function->registers;
  std::fill(stack.begin() + static_cast<ptrdiff_t>(top), stack.end(), Value());
  trace_values(std::span(stack).first(top), roots);
  trace_values(slots, roots);
  for (const Binding& binding : bindings) trace_values({&binding.displaced, 1}, roots);
}

}  // namespace codex::eval
