#include "eval/processes.h"

#include <utility>

#include "eval/stop.h"
#include "eval/vm.h"

namespace codex::eval {

using State = Machine::ProcessState;

int64_t Processes::spawn(Machine& machine, Value body) {
  for (int64_t pid = 1; pid < Machine::kProcessCount; ++pid) {
    if (machine.state(pid) != State::Free) continue;
    machine.set_state(pid, State::Ready);
    machine.set_capabilities(pid, machine.capabilities(machine.running()));
    machine.scopes[static_cast<size_t>(pid)] = machine.scopes[static_cast<size_t>(machine.running())];
    bodies_[static_cast<size_t>(pid)] = body;
    return pid;
  }
  return Machine::kDenied;
}

int64_t Processes::wait(Vm& vm, int64_t pid) {
  if (!Machine::is_pid(pid)) return Machine::kDenied;
  while (vm.machine.state(pid) != State::Free) {
    if (!run_next(vm, State::Blocked))
      refuse("process {} would wait for process {} for ever", vm.machine.running(), pid);
  }
  return statuses_[static_cast<size_t>(pid)];
}

void Processes::yield(Vm& vm) { run_next(vm, State::Ready); }

bool Processes::run_next(Vm& vm, State state) {
  Machine& machine = vm.machine;
  const int64_t self = machine.running();
  for (int64_t step = 1; step < Machine::kProcessCount; ++step) {
    const int64_t next = (self + step) % Machine::kProcessCount;
    if (machine.state(next) != State::Ready) continue;
    const Value body = std::exchange(bodies_[static_cast<size_t>(next)], Value());
    if (body.tag == Tag::Unset) {
      refuse("process {} would pause for process {}, and a process that has started cannot pause here", self,
             next);
    }
    machine.set_state(self, state);
    machine.set_state(next, State::Running);
    const Value argument = Value::integer(0);
    statuses_[static_cast<size_t>(next)] = vm.call(body, {&argument, 1}).number;
    machine.set_state(next, State::Free);
    machine.set_state(self, State::Running);
    return true;
  }
  return false;
}

}  // namespace codex::eval
