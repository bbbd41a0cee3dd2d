#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace codex::lsp {

using Clock = std::chrono::steady_clock;

/// A two-way byte stream. Each handler runs on the event loop; one read and one write may be under way.
class Channel {
 public:
  virtual ~Channel() = default;
  /// The handler gets no bytes at the end of the stream.
  virtual void read(std::function<void(std::string_view)> handler) = 0;
  /// `bytes` must last until the handler has learnt whether they were written.
  virtual void write(std::string_view bytes, std::function<void(bool)> handler) = 0;
};

/// The one thread that owns the server's state. Only `post` may be called from another.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  void run();
  void stop();
  void post(std::function<void()> work);

  // The last two throw if the client is not listening.
  std::unique_ptr<Channel> open_stdio();
  std::unique_ptr<Channel> connect_pipe(const std::string& path);
  std::unique_ptr<Channel> connect_loopback(uint16_t port);

 private:
  friend class Timer;
  struct Context;
  std::unique_ptr<Context> context_;
};

class Timer {
 public:
  explicit Timer(EventLoop& loop);
  ~Timer();

  /// Replaces what was set before.
  void set(Clock::duration delay, std::function<void()> work);
  void cancel();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

bool process_is_alive(int64_t id);

}  // namespace codex::lsp
