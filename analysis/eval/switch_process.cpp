#include <utility>

#include "eval/vm.h"

namespace codex::eval {

void Vm::schedule(Request request, Value* arguments) {
  if (request == Request::Spawn || request == Request::SpawnWithHeap) {
    const int64_t child = processes.admit_child(request == Request::Spawn ? 0 : arguments[1].number);
    if (child >= 0) paused_[static_cast<size_t>(child)] = new_process(arguments[0]);
    arguments[0] = Value::integer(child);
    return;
  }
  if (request == Request::Exit && pid_ == 0) throw ProgramExit();
  const Processes::Turn turn = processes.serve(pid_, request, arguments[0].number);
  Process& next = paused_[static_cast<size_t>(turn.pid)];
  if (turn.pid != pid_) {
    if (next.running.function == nullptr)
      trap("process {} is marked ready, but nothing spawned it", turn.pid);
    if (request == Request::Exit) {
      heap.release(process_.stack.size() * sizeof(Value));
    } else {
      paused_[static_cast<size_t>(pid_)] = std::move(process_);
    }
    process_ = std::exchange(next, {});
    pid_ = turn.pid;
  }
  process_.stack[process_.running.base + process_.running.next[-1].a] = Value::integer(turn.reply);
}

Vm::Process Vm::new_process(Value body) {
  // It starts as if it had just yielded, so the reply, 0, is the body's argument.
  static const Function kStart = {
      .registers = 3,
      .code = {{.opcode = Opcode::Schedule, .op = static_cast<uint8_t>(Request::Yield), .a = 1},
               {.opcode = Opcode::Apply, .a = 1, .b = 0, .c = 1},
               {.opcode = Opcode::Schedule, .op = static_cast<uint8_t>(Request::Exit), .a = 1}}};
  heap.reserve(kStart.registers * sizeof(Value));
  Process child{.running = {&kStart, &kStart.code[1]}, .callers = {Frame()}, .slots = process_.slots};
  child.stack.resize(kStart.registers);
  child.stack[0] = body;
  return child;
}

}  // namespace codex::eval
