#include "lsp/lane.h"

#include "base/fuel.h"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace codex::lsp {
namespace {

void lower_thread_priority() {
#ifdef __linux__
  constexpr int kNicest = 19;
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNicest);
#elif defined(_WIN32)
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
#endif
}

std::string fault_of(const Ticket& ticket, const std::function<void()>& work) {
  const CancelScope scope(ticket.flag());
  try {
    throw_if_cancelled();
    work();
    return {};
  } catch (const Cancelled&) {
    return {};
  } catch (const OutOfFuel&) {
    return "the work passed its limit of steps";
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an unknown exception";
  }
}

}  // namespace

Lane::Lane(EventLoop& loop, unsigned threads, Priority priority) : loop_(loop) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this, priority] {
      if (priority == Priority::Low) {
        lower_thread_priority();
        keep_loops_on_this_thread();
      }
      take_jobs();
    });
  }
}

Lane::~Lane() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    for (const Ticket& ticket : running_) ticket.cancel();
  }
  has_job_.notify_all();
}

void Lane::run(const Ticket& ticket, std::function<void()> work,
               std::function<void(const std::string&)> done) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back({ticket, std::move(work), std::move(done)});
  }
  has_job_.notify_one();
}

void Lane::take_jobs() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_job_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
    if (closing_) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    const auto running = running_.insert(running_.end(), job.ticket);
    lock.unlock();
    loop_.post([fault = fault_of(job.ticket, job.work), done = std::move(job.done)] { done(fault); });
    // Frees the job's snapshot here, and not under the lock.
    job.work = nullptr;
    lock.lock();
    running_.erase(running);
  }
}

}  // namespace codex::lsp
