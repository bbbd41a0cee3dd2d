#pragma once

#include <optional>
#include <unordered_map>

#include "lsp/lane.h"
#include "lsp/work_progress.h"

namespace codex::lsp {

/// The work that nobody waits for: it parses the workspace's files, checks them too if the user wants that,
/// and drops the memos that edits have left behind. It runs only while the user is not typing.
class Indexer {
 public:
  explicit Indexer(Session& session);

  /// Stops at once. The next `resume` goes on from where it was.
  void interrupt();
  /// Call it when the open documents have been checked.
  void resume();
  /// Files or settings have changed, so the next pass starts over.
  void invalidate();
  /// The client no longer shows what was published for that file.
  void forget_published(FileId file) { published_.erase(file); }
  /// Stops for good, and ends its progress.
  void finish();

 private:
  struct Pass;

  void start();
  void run_slice(const std::shared_ptr<Pass>& pass);
  void take_slice(Pass& pass);
  void publish(FileId file, const std::string& text, bool is_empty);

  void tidy_memos();

  Session& session_;
  Ticket ticket_;
  /// Null when there is nothing to do.
  std::shared_ptr<Pass> pass_;
  /// The database's revision when the last pass began.
  uint64_t revision_ = 0;
  bool is_valid_ = false;
  /// The fingerprints of the diagnostics that closed files show.
  std::unordered_map<FileId, Fingerprint> published_;
  std::optional<WorkProgress> progress_;
  size_t memos_kept_ = 0;
  Timer timer_;
  Lane lane_;
};

}  // namespace codex::lsp
