#include "base/threads.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <list>
#include <system_error>
#include <thread>

#include "base/fuel.h"

namespace codex {
namespace {

constexpr size_t kStackBytes = size_t{64} << 20;
// A loop over memos that all hit ends sooner than a thread would start.
constexpr std::chrono::microseconds kWorthAThread{1500};

std::atomic<unsigned> thread_count{std::max(1U, std::thread::hardware_concurrency())};
thread_local bool shares_a_loop = false;

void share_loop(size_t first, size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next{first};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto take_turns = [&, flag = CancelScope::current()] {
    const CancelScope scope(flag);
    shares_a_loop = true;
    try {
      for (size_t index = next++; index < count && !failed; index = next++) {
        throw_if_cancelled();
        work(index);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    shares_a_loop = false;
  };
  {
    std::list<Thread> others;
    while (others.size() + 1 < std::min<size_t>(thread_count, count - first)) others.emplace_back(take_turns);
    take_turns();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto start = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  const int error = pthread_create(&handle_, &attributes, start, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  joinable_ = true;
}

void Thread::join() {
  if (joinable_) pthread_join(handle_, nullptr);
  joinable_ = false;
}

void set_parallelism(unsigned threads) { thread_count = std::max(1U, threads); }

unsigned parallelism() { return thread_count; }

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  const bool may_share = !shares_a_loop && thread_count > 1;
  const auto share_after = std::chrono::steady_clock::now() + kWorthAThread;
  for (size_t index = 0; index < count; ++index) {
    const bool time_to_look = index < 64 || index % 64 == 0;
    if (may_share && time_to_look && count - index > 1 && std::chrono::steady_clock::now() > share_after) {
      share_loop(index, count, work);
      return;
    }
    throw_if_cancelled();
    work(index);
  }
}

}  // namespace codex
