#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "base/threads.h"
#include "lsp/transport.h"

namespace codex::lsp {

/// Names one job of a Lane. Only the event loop cancels, so there `is_cancelled` is never out of date.
class Ticket {
 public:
  void cancel() const { *cancelled_ = true; }
  bool is_cancelled() const { return *cancelled_; }
  const std::atomic<bool>* flag() const { return cancelled_.get(); }

 private:
  std::shared_ptr<std::atomic<bool>> cancelled_ = std::make_shared<std::atomic<bool>>(false);
};

/// Worker threads that take jobs in order. A job reads snapshots, and reaches the server only by posting.
class Lane {
 public:
  enum class Priority : uint8_t { Normal, Low };

  Lane(EventLoop& loop, unsigned threads, Priority priority = Priority::Normal);
  /// Cancels the jobs that are running, and waits for them.
  ~Lane();

  /// Runs `work` under the ticket's CancelScope, and then `done` on the event loop, with the message of
  /// any exception but Cancelled.
  void run(const Ticket& ticket, std::function<void()> work,
           std::function<void(const std::string& fault)> done);

 private:
  struct Job {
    Ticket ticket;
    std::function<void()> work;
    std::function<void(const std::string&)> done;
  };

  void take_jobs();

  EventLoop& loop_;
  std::mutex mutex_;
  std::condition_variable has_job_;
  std::deque<Job> jobs_;
  std::list<Ticket> running_;
  bool closing_ = false;
  std::list<Thread> threads_;
};

}  // namespace codex::lsp
