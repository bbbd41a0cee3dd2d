#pragma once

#include <functional>
#include <map>
#include <string>

#include "lsp/lane.h"
#include "lsp/session.h"

namespace codex::lsp {

/// Runs the handlers of lsp/requests on workers, and answers each request once.
class Dispatcher {
 public:
  /// `answered` runs after each answer.
  Dispatcher(Session& session, std::function<void()> answered);

  void dispatch(Message message);
  void cancel(const Json& id);
  /// Cancels the programs that are running, which may take any time.
  void cancel_runs();
  bool is_busy() const { return !pending_.empty(); }

 private:
  struct Pending {
    Ticket ticket;
    bool is_run = false;
  };

  Session& session_;
  std::function<void()> answered_;
  /// By the text of the id.
  std::multimap<std::string, Pending> pending_;
  Lane queries_;
  Lane runs_;
};

}  // namespace codex::lsp
