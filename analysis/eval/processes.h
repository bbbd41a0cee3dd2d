#pragma once

#include <cstdint>
#include <optional>

#include "eval/machine.h"

namespace codex::eval {

/// What a process asks of the scheduler.
enum class Request : uint8_t { Spawn, SpawnWithHeap, Yield, Wait, Exit };

/// The request that a builtin makes, if it is one of those.
std::optional<Request> request_of(Name builtin);

/// The cooperative scheduler of docs/machine.md, and the twin of Scheduler.codex. All that it knows is in the
/// Machine's process table; the Vm keeps each process's calls.
class Processes {
 public:
  explicit Processes(Machine& machine) : machine_(machine) {}

  /// The new process, which is ready, or -1.
  int64_t admit_child(int64_t heap_bytes);

  struct Turn {
    int64_t pid = 0;
    /// What its last request answers.
    int64_t reply = 0;
  };
  /// Serves a Yield, Wait or Exit of `self`, and marks the next process as running.
  Turn serve(int64_t self, Request request, int64_t argument);

 private:
  void make_ready(int64_t pid, int64_t reply);
  void end(int64_t pid, int64_t status);
  int64_t next_ready(int64_t after) const;

  Machine& machine_;
};

}  // namespace codex::eval
