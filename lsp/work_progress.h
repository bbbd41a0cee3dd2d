#pragma once

#include <memory>
#include <string>

#include "lsp/session.h"

namespace codex::lsp {

/// One run of `$/progress` messages, from construction to destruction. For the event loop's thread only.
class WorkProgress {
 public:
  WorkProgress(Session& session, const std::string& title);
  ~WorkProgress();
  WorkProgress(const WorkProgress&) = delete;
  WorkProgress& operator=(const WorkProgress&) = delete;

  void report(size_t done, size_t total);

 private:
  /// The client may accept the token after the work has ended.
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace codex::lsp
