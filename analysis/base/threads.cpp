#include "base/threads.h"

#include <algorithm>
#include <system_error>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace codex {
namespace {

constexpr size_t kStackBytes = size_t{64} << 20;

bool configure_thread_heaps() {
#ifdef __GLIBC__
  // By default each thread reserves 64 MB for a heap of its own, and grows it with a system call a page.
  mallopt(M_ARENA_MAX, 8);
  mallopt(M_TOP_PAD, 64 << 20);
#endif
  return true;
}

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  [[maybe_unused]] static const bool configured = configure_thread_heaps();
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

unsigned Thread::most() {
  constexpr unsigned kEnough = 1024;
#ifndef _WIN32
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    return static_cast<unsigned>(std::clamp<rlim_t>(limit.rlim_cur / 4 / kStackBytes, 1, kEnough));
#endif
  return kEnough;
}

void Thread::join() {
  if (joinable_) pthread_join(handle_, nullptr);
  joinable_ = false;
}

}  // namespace codex
