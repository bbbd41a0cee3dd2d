#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <system_error>
#include <thread>

#include "base/fuel.h"
#include "base/threads.h"

namespace codex {
namespace {

// A loop over memos that all hit ends sooner than a helper would wake.
constexpr std::chrono::microseconds kWorthAHelper{150};

std::atomic<unsigned> thread_count{std::clamp(std::thread::hardware_concurrency(), 1U, 8U)};
thread_local bool works_alone = false;

struct Loop {
  void take_turns() {
    const CancelScope scope(cancel_flag);
    try {
      for (size_t index = next++; index < count; index = next++) {
        throw_if_cancelled();
        work(index);
      }
    } catch (...) {
      next = count;
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }

  const std::function<void(size_t)>& work;
  const size_t count;
  std::atomic<size_t> next;
  const std::atomic<bool>* cancel_flag = CancelScope::current();
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  /// Under the pool's lock.
  unsigned helpers = 0;
};

/// Threads that join whichever loop has turns left. A loop's own thread works too, so none waits for a helper
/// that has not started on it.
class Pool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    hire();
    const auto listed = loops_.insert(loops_.begin(), &loop);
    lock.unlock();
    has_loop_.notify_all();
    loop.take_turns();
    lock.lock();
    loops_.erase(listed);
    helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  }

 private:
  void hire() {
    try {
      while (threads_.size() + 1 < thread_count) threads_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      thread_count = static_cast<unsigned>(threads_.size()) + 1;
    }
  }

  void help() {
    for (std::unique_lock lock(mutex_);;) {
      const auto found = std::find_if(loops_.begin(), loops_.end(), [](const Loop* loop) {
        return loop->next < loop->count && loop->helpers + 1 < thread_count;
      });
      if (found == loops_.end()) {
        has_loop_.wait(lock);
        continue;
      }
      Loop& loop = **found;
      ++loop.helpers;
      lock.unlock();
      loop.take_turns();
      lock.lock();
      --loop.helpers;
      helper_left_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_loop_;
  std::condition_variable helper_left_;
  /// The newest first, which is the likeliest to have a user waiting.
  std::list<Loop*> loops_;
  std::list<Thread> threads_;
};

void share_loop(size_t first, size_t count, const std::function<void(size_t)>& work) {
  // Its threads last as long as the process.
  static Pool& pool = *new Pool;
  Loop loop{work, count, first};
  pool.run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace

void set_parallelism(unsigned threads) { thread_count = std::clamp(threads, 1U, Thread::most()); }

unsigned parallelism() { return thread_count; }

void keep_loops_on_this_thread() { works_alone = true; }

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  const bool may_share = !works_alone && thread_count > 1;
  const auto share_after = std::chrono::steady_clock::now() + kWorthAHelper;
  for (size_t index = 0; index < count; ++index) {
    const bool time_to_look = index < 16 || index % 16 == 0;
    if (may_share && time_to_look && count - index > 1 && std::chrono::steady_clock::now() > share_after) {
      share_loop(index, count, work);
      return;
    }
    throw_if_cancelled();
    work(index);
  }
}

}  // namespace codex
