#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "base/ids.h"
#include "lsp/framing.h"
#include "lsp/message.h"
#include "lsp/transport.h"

namespace codex::lsp {

/// The client, as JSON-RPC over a Channel. Sending never waits. For the event loop's thread only.
class Peer {
 public:
  struct Handlers {
    /// Gets all but responses.
    std::function<void(Message)> message;
    std::function<void()> end_of_input;
    /// All that was sent has been written, or never will be.
    std::function<void()> flushed;
  };

  explicit Peer(std::unique_ptr<Channel> channel) : channel_(std::move(channel)) {}
  void start(Handlers handlers);

  /// A message `about` a file replaces an unwritten one about the same file, so that a client that stops
  /// reading costs bounded memory.
  void send(std::string_view content, FileId about = {});
  void notify(std::string_view method, const Json& params) { send(notification_text(method, params)); }
  /// An error reaches `on_result` as null.
  void request(std::string_view method, const Json& params, std::function<void(const Json&)> on_result = {});
  /// Writes a line to the client's log.
  void log_error(const std::string& text) { notify("window/logMessage", {{"type", 1}, {"message", text}}); }

  bool is_flushed() const { return outbox_.empty(); }

 private:
  struct Outgoing {
    std::string bytes;
    FileId about;
  };

  void read_more();
  void receive(const Frame& frame);
  void write_next();

  std::unique_ptr<Channel> channel_;
  Handlers handlers_;
  FrameReader frames_;
  /// The first is being written.
  std::deque<Outgoing> outbox_;
  bool broken_ = false;
  int64_t last_id_ = 0;
  std::unordered_map<int64_t, std::function<void(const Json&)>> awaited_;
};

}  // namespace codex::lsp
