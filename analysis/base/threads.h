#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

namespace codex {

/// A thread with stack enough for `kMaxNesting`, which std::thread cannot ask for. All analysis runs on one.
class Thread {
 public:
  explicit Thread(std::function<void()> work);
  ~Thread() { join(); }
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  void join();

  /// How many a pool may start, so that their stacks leave most of a limited address space free.
  static unsigned most();

 private:
  std::function<void()> work_;
  pthread_t handle_{};
  bool joinable_ = false;
};

/// How many threads `parallel_for` uses. It starts as the number of cores, up to eight.
void set_parallelism(unsigned threads);
unsigned parallelism();

/// For a thread whose work must not compete with that of others.
void keep_loops_on_this_thread();

/// Calls `work(0)` to `work(count - 1)` side by side, under the caller's CancelScope, and rethrows the first
/// exception. A loop that is short stays on the calling thread.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

}  // namespace codex
