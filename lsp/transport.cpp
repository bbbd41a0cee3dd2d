#include "lsp/transport.h"

#include <array>
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <csignal>

#ifdef _WIN32
#include <io.h>

#include <asio/thread_pool.hpp>
#include <asio/windows/stream_handle.hpp>

#include "base/paths.h"
#else
#include <asio/local/stream_protocol.hpp>
#include <asio/posix/stream_descriptor.hpp>
#endif

namespace codex::lsp {
namespace {

using ReadBuffer = std::array<char, size_t{1} << 16>;

template <class Stream>
class AsyncChannel final : public Channel {
 public:
  explicit AsyncChannel(Stream both) : in_(std::make_shared<Stream>(std::move(both))), out_(in_) {}
  AsyncChannel(Stream in, Stream out)
      : in_(std::make_shared<Stream>(std::move(in))), out_(std::make_shared<Stream>(std::move(out))) {}

  void read(std::function<void(std::string_view)> handler) override {
    in_->async_read_some(asio::buffer(buffer_),
                         [this, handler = std::move(handler)](std::error_code, size_t size) {
                           handler({buffer_.data(), size});
                         });
  }

  void write(std::string_view bytes, std::function<void(bool)> handler) override {
    asio::async_write(*out_, asio::buffer(bytes),
                      [handler = std::move(handler)](std::error_code error, size_t) { handler(!error); });
  }

 private:
  std::shared_ptr<Stream> in_;
  std::shared_ptr<Stream> out_;
  ReadBuffer buffer_{};
};

#ifdef _WIN32
/// Windows cannot wait on an anonymous pipe, so each direction blocks a thread of its own.
class BlockingStdio final : public Channel {
 public:
  explicit BlockingStdio(asio::io_context& io) : io_(io) {}
  ~BlockingStdio() override {
    const std::lock_guard lock(shared_.mutex);
    shared_.closed = true;
  }

  void read(std::function<void(std::string_view)> handler) override {
    asio::post(shared_.threads, [&io = io_, &shared = shared_, handler = std::move(handler)] {
      const auto size = static_cast<size_t>(std::max(0, _read(0, shared.buffer.data(), sizeof(ReadBuffer))));
      shared.answer(io, [&shared, handler, size] { handler({shared.buffer.data(), size}); });
    });
  }

  void write(std::string_view bytes, std::function<void(bool)> handler) override {
    asio::post(shared_.threads, [&io = io_, &shared = shared_, copy = std::string(bytes),
                                 handler = std::move(handler)] {
      const bool written = _write(1, copy.data(), static_cast<unsigned>(copy.size())) == std::ssize(copy);
      shared.answer(io, [handler, written] { handler(written); });
    });
  }

 private:
  /// Never freed, since a thread may still be blocked in it when the process exits.
  struct Shared {
    void answer(asio::io_context& io, std::function<void()> work) {
      const std::lock_guard lock(mutex);
      if (!closed) asio::post(io, std::move(work));
    }

    asio::thread_pool threads{2};
    ReadBuffer buffer{};
    std::mutex mutex;
    bool closed = false;
  };

  asio::io_context& io_;
  Shared& shared_ = *new Shared;
};
#endif

}  // namespace

struct EventLoop::Context {
  asio::io_context io{1};
};

EventLoop::EventLoop() : context_(std::make_unique<Context>()) {
#ifndef _WIN32
  std::signal(SIGPIPE, SIG_IGN);
#endif
}

EventLoop::~EventLoop() = default;

void EventLoop::run() {
  const auto until_stopped = asio::make_work_guard(context_->io);
  context_->io.run();
}

void EventLoop::stop() { context_->io.stop(); }

void EventLoop::post(std::function<void()> work) { asio::post(context_->io, std::move(work)); }

std::unique_ptr<Channel> EventLoop::connect_loopback(uint16_t port) {
  asio::ip::tcp::socket socket(context_->io);
  socket.connect({asio::ip::address_v4::loopback(), port});
  socket.set_option(asio::ip::tcp::no_delay(true));
  return std::make_unique<AsyncChannel<asio::ip::tcp::socket>>(std::move(socket));
}

#ifdef _WIN32
std::unique_ptr<Channel> EventLoop::open_stdio() { return std::make_unique<BlockingStdio>(context_->io); }

std::unique_ptr<Channel> EventLoop::connect_pipe(const std::string& path) {
  HANDLE pipe = CreateFileW(to_native(path).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                            FILE_FLAG_OVERLAPPED, nullptr);
  if (pipe == INVALID_HANDLE_VALUE)
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
  using Stream = asio::windows::stream_handle;
  return std::make_unique<AsyncChannel<Stream>>(Stream(context_->io, pipe));
}

bool process_is_alive(int64_t id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
  if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool alive = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return alive;
}
#else
std::unique_ptr<Channel> EventLoop::open_stdio() {
  using Stream = asio::posix::stream_descriptor;
  const auto copy_of = [&](int descriptor) {
    return Stream(context_->io, fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  };
  return std::make_unique<AsyncChannel<Stream>>(copy_of(STDIN_FILENO), copy_of(STDOUT_FILENO));
}

std::unique_ptr<Channel> EventLoop::connect_pipe(const std::string& path) {
  asio::local::stream_protocol::socket socket(context_->io);
  socket.connect(path);
  return std::make_unique<AsyncChannel<asio::local::stream_protocol::socket>>(std::move(socket));
}

bool process_is_alive(int64_t id) { return kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM; }
#endif

struct Timer::State {
  asio::steady_timer timer;
  /// A wait that has already expired cannot be cancelled, so each one checks that it is still the latest.
  uint64_t generation = 0;
};

Timer::Timer(EventLoop& loop)
    : state_(std::make_unique<State>(State{asio::steady_timer(loop.context_->io)})) {}

Timer::~Timer() = default;

void Timer::set(Clock::duration delay, std::function<void()> work) {
  state_->timer.expires_after(delay);
  state_->timer.async_wait(
      [this, generation = ++state_->generation, work = std::move(work)](std::error_code error) {
        if (!error && generation == state_->generation) work();
      });
}

void Timer::cancel() {
  ++state_->generation;
  state_->timer.cancel();
}

}  // namespace codex::lsp
