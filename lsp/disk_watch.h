#pragma once

#include <functional>

#include "lsp/lane.h"
#include "lsp/session.h"

namespace codex::lsp {

/// Keeps the database's view of the disk fresh with no help from the client, by looking again at what has
/// been read. The longer a look takes, the rarer they are.
class DiskWatch {
 public:
  /// `looked` learns, after each look, whether anything had changed.
  DiskWatch(Session& session, std::function<void(bool changed)> looked);

  /// There is reason to think that the disk has changed, so answers should wait for a look.
  void doubt();
  /// Doubts if a look is due and so quick that nobody will notice the wait.
  void doubt_if_cheap();
  bool is_in_doubt() const { return in_doubt_; }

 private:
  void look();

  Session& session_;
  std::function<void(bool)> looked_;
  bool in_doubt_ = false;
  bool looking_ = false;
  /// The look under way began before the doubt did.
  bool look_again_ = false;
  Clock::duration cost_{};
  Clock::duration last_cost_{};
  Clock::time_point last_look_;
  Timer timer_;
  Lane lane_;
};

}  // namespace codex::lsp
