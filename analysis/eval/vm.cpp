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
  slots_.resize(code.slot_count);
  const size_t base = running_.function != nullptr ? running_.base + running_.function->registers : 0;
  const size_t depth = callers_.size();
  std::vector<Guard> outer_guards = std::exchange(guards_, {});
  const size_t bindings = bindings_.size();
  grow_stack(base + arguments.size() + 1);
  std::copy(arguments.begin(), arguments.end(), stack_.begin() + static_cast<ptrdiff_t>(base));
  push_frame(base);
  try {
    enter_closure(closure, arguments.size());
    execute(depth);
  } catch (const ProcessExit& exit) {
    if (depth == 0) throw;
    running_ = callers_[depth];
    callers_.resize(depth);
    unbind(bindings);
    stack_[base] = Value::integer(exit.status);
  }
  guards_ = std::move(outer_guards);
  return stack_[base];
}

void Vm::print(std::string_view bytes) {
  heap.spend(1 + bytes.size() / Heap::kBytesPerStep);
  host.write(bytes);
}

void Vm::describe_stack(Outcome& outcome) const {
  for (size_t depth = callers_.size() + 1; depth-- > 0;) {
    const Frame& frame = depth == callers_.size() ? running_ : callers_[depth];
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
  grow_stack(running_.base + count + function.registers + 1);
  Value* arguments = &stack_[running_.base];
  if (count < wanted) {
    std::vector<Value> applied = callee.applied;
    applied.insert(applied.end(), arguments, arguments + count);
    *arguments = heap.closure(function, callee.captured, std::move(applied));
    return enter(continuation(0));
  }
  if (const size_t extra = count - wanted; extra > 0) {
    // The arguments that are left over wait in a frame of their own, under the callee's.
    std::rotate(arguments, arguments + wanted, arguments + count);
    running_.function = &continuation(extra);
    running_.next = running_.function->code.data();
    push_frame(running_.base + extra);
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
  if (guards_.empty()) {
    const std::string text = cce::decode(message.units());
    print(text);
    trap("`fail` outside every `trying`: {}", text);
  }
  const Guard guard = guards_.back();
  guards_.pop_back();
  unbind(guard.bindings);
  callers_.resize(guard.depth);
  running_ = guard.frame;
  stack_[running_.base + guard.message] = message;
  housekeep();
}

void Vm::unbind(size_t keep) {
  for (; bindings_.size() > keep; bindings_.pop_back()) {
    slots_[bindings_.back().slot] = bindings_.back().displaced;
  }
}

void Vm::grow_stack(size_t size) {
  if (size <= stack_.size()) return;
  const size_t larger = size + size / 2;
  heap.reserve((larger - stack_.size()) * sizeof(Value));
  stack_.reserve(larger);
  stack_.resize(larger);
}

void Vm::housekeep() {
  heap.spend(1 + kHousekeepingPeriod - calls_to_housekeeping_);
  calls_to_housekeeping_ = kHousekeepingPeriod;
  if (!heap.wants_collection()) return;

  // What lies above the running call is dead, and must not point at freed objects when a call reuses it.
  const size_t top = running_.base + running_.function->registers;
  std::fill(stack_.begin() + static_cast<ptrdiff_t>(top), stack_.end(), Value());
  std::vector<Object*> roots;
  trace_values(std::span(stack_).first(top), roots);
  trace_values(code.constants, roots);
  trace_values(slots_, roots);
  for (const Binding& binding : bindings_) trace_values({&binding.displaced, 1}, roots);
  processes.trace(roots);
  heap.collect(std::move(roots));
}

}  // namespace codex::eval
