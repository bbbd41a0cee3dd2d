#include "eval/processes.h"

#include <string_view>
#include <utility>

#include "eval/stop.h"

namespace codex::eval {
namespace {

using Cell = Machine::Cell;
using State = Machine::ProcessState;

/// A process's heap shares a region of 32 MB with 1 MB of stack and a guard page.
constexpr int64_t kLargestHeap = (31 << 20) - 4096;

constexpr std::pair<std::string_view, Request> kRequests[] = {
    {"process-spawn", Request::Spawn}, {"process-spawn-with-heap", Request::SpawnWithHeap},
    {"process-yield", Request::Yield}, {"process-wait", Request::Wait},
    {"process-exit", Request::Exit},
};

}  // namespace

std::optional<Request> request_of(Name builtin) {
  for (const auto& [name, request] : kRequests) {
    if (builtin.is(name)) return request;
  }
  return std::nullopt;
}

int64_t Processes::admit_child(int64_t heap_bytes) {
  const int64_t parent = machine_.running();
  if (!machine_.holds(Machine::Capability::Spawn) || heap_bytes > kLargestHeap) return Machine::kDenied;
  for (int64_t pid = 1; pid < Machine::kProcessCount; ++pid) {
    if (machine_.state(pid) != State::Free) continue;
    machine_.scopes[static_cast<size_t>(pid)] = machine_.scopes[static_cast<size_t>(parent)];
    machine_.set_cell(pid, Cell::Capabilities, machine_.cell(parent, Cell::Capabilities));
    machine_.set_cell(pid, Cell::Status, 0);
    machine_.set_cell(pid, Cell::Pool, 0);
    make_ready(pid, 0);
    return pid;
  }
  return Machine::kDenied;
}

Processes::Turn Processes::serve(int64_t self, Request request, int64_t argument) {
  bool goes_on = false;
  if (request == Request::Exit) {
    end(self, argument);
  } else if (request == Request::Yield) {
    make_ready(self, 0);
  } else if (Machine::is_pid(argument) && machine_.state(argument) != State::Free &&
             machine_.state(argument) != State::Killed) {
    machine_.set_state(self, State::Blocked);
    machine_.set_cell(self, Cell::Awaited, argument);
  } else {
    make_ready(self, Machine::is_pid(argument) ? machine_.cell(argument, Cell::Status) : Machine::kDenied);
    goes_on = true;
  }
  const int64_t next = goes_on ? self : next_ready(self);
  machine_.set_state(next, State::Running);
  return {next, machine_.cell(next, Cell::Reply)};
}

void Processes::make_ready(int64_t pid, int64_t reply) {
  machine_.set_state(pid, State::Ready);
  machine_.set_cell(pid, Cell::Reply, reply);
}

void Processes::end(int64_t pid, int64_t status) {
  machine_.set_state(pid, State::Free);
  machine_.set_cell(pid, Cell::Status, status);
  for (int64_t other = 0; other < Machine::kProcessCount; ++other) {
    if (machine_.state(other) == State::Blocked && machine_.cell(other, Cell::Awaited) == pid)
      make_ready(other, status);
  }
}

int64_t Processes::next_ready(int64_t after) const {
  for (int64_t step = 1; step <= Machine::kProcessCount; ++step) {
    const int64_t pid = (after + step) % Machine::kProcessCount;
    if (machine_.state(pid) == State::Ready) return pid;
  }
  trap("every process is waiting for another");
}

}  // namespace codex::eval
