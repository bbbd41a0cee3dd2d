#include "lsp/work_progress.h"

#include <fmt/core.h>

namespace codex::lsp {

struct WorkProgress::State {
  void send(const Json& value) const { peer.notify("$/progress", {{"token", token}, {"value", value}}); }
  void end_if_due() const {
    if (accepted && ended) send({{"kind", "end"}});
  }

  Peer& peer;
  int64_t token;
  bool accepted = false;
  bool ended = false;
};

WorkProgress::WorkProgress(Session& session, const std::string& title) {
  static int64_t last_token = 0;
  state_ = std::make_shared<State>(State{session.peer, ++last_token});
  if (!session.client().supports("/window/workDoneProgress")) return;
  session.peer.request("window/workDoneProgress/create", {{"token", state_->token}},
                       [state = state_, title](const Json&) {
                         state->accepted = true;
                         state->send({{"kind", "begin"}, {"title", title}, {"percentage", 0}});
                         state->end_if_due();
                       });
}

WorkProgress::~WorkProgress() {
  state_->ended = true;
  state_->end_if_due();
}

void WorkProgress::report(size_t done, size_t total) {
  if (!state_->accepted) return;
  state_->send({{"kind", "report"},
                {"message", fmt::format("{} of {} files", done, total)},
                {"percentage", done * 100 / total}});
}

}  // namespace codex::lsp
