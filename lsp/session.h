#pragma once

#include <memory>

#include "lsp/context.h"
#include "lsp/peer.h"

namespace codex::lsp {

/// What the client has told the server. For the event loop's thread only; workers get a Context.
class Session {
 public:
  Session(EventLoop& event_loop, std::unique_ptr<Channel> channel)
      : loop(event_loop), peer(std::move(channel)) {}

  Context context() const { return {database.snapshot(), client_, documents_}; }
  const Client& client() const { return *client_; }

  // Each takes the params of its message.
  void initialize(const Json& params);
  void open(const Json& params);
  void change(const Json& params);
  void close(const Json& params);
  void change_folders(const Json& params);
  void pick_program(const Json& params);
  /// Says whether any changed.
  bool update_settings(const Json& settings);

  EventLoop& loop;
  Peer peer;
  db::Database database;

 private:
  void replace_text(FileId file, Document document, const Json& text);
  void store(FileId file, Document document);

  std::shared_ptr<const Client> client_ = std::make_shared<Client>();
  std::shared_ptr<const Documents> documents_ = std::make_shared<Documents>();
  uint64_t touches_ = 0;
};

}  // namespace codex::lsp
