#pragma once

#include <deque>
#include <memory>

#include "lsp/disk_watch.h"
#include "lsp/dispatcher.h"
#include "lsp/indexer.h"
#include "lsp/publisher.h"

namespace codex::lsp {

/// Takes the client's messages in order and decides what runs when. It lives on the event loop's thread,
/// and never waits: a message whose turn has not come stays in a queue.
class Server {
 public:
  Server(EventLoop& loop, std::unique_ptr<Channel> channel);

  /// Serves until the client says `exit` or is gone, and says whether it had asked for `shutdown`.
  /// `client_process` is 0 if it is not known.
  bool run(int64_t client_process);

 private:
  enum class Phase : uint8_t { Starting, Serving, ShutDown };

  /// Does whatever has become possible. Every event ends here.
  void advance();
  bool must_wait(const Message& message);
  bool is_busy() const;
  void take(Message message);
  void take_request(Message message);
  void take_notification(const Message& message);

  Json initialize(const Json& params);
  void take_settings(const Json& settings);
  void ask_for_settings();
  void inputs_changed();
  void watch_client(int64_t process);
  /// Exits once the queues are empty, or after a short time.
  void leave();

  Session session_;
  Phase phase_ = Phase::Starting;
  std::deque<Message> inbox_;
  /// The inputs have changed since the publisher last started.
  bool needs_pass_ = false;
  bool leaving_ = false;
  Timer client_timer_;
  Timer exit_timer_;
  DiskWatch disk_;
  Indexer indexer_;
  Publisher publisher_;
  Dispatcher dispatcher_;
};

}  // namespace codex::lsp
