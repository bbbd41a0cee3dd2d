#pragma once

#include <functional>
#include <unordered_map>

#include "ide/finding.h"
#include "lsp/lane.h"
#include "lsp/session.h"

namespace codex::lsp {

/// Checks the open documents, the latest edited first, and publishes what it finds.
class Publisher {
 public:
  /// `finished` runs after each pass that was not interrupted.
  Publisher(Session& session, std::function<void()> finished);

  /// Drops the pass under way. The memos keep what it had done.
  void interrupt();
  void start_pass();
  bool is_busy() const { return busy_; }

  /// Clears the diagnostics of a document that is about to close.
  void clear(FileId file);
  /// Asks the client to fetch its hints, lenses and tokens again, soon.
  void refresh_views();

 private:
  struct Published {
    Fingerprint diagnostics = 0;
    int64_t version = 0;
    /// Of what the document's hints, lenses and tokens show of other files.
    Fingerprint surroundings = 0;
  };

  // These two run on the worker.
  void check(const Context& context, const Ticket& ticket, FileId file);
  void post(const Ticket& ticket, std::function<void()> work);

  void publish(FileId file, const std::string& text);
  void note_surroundings(FileId file, int64_t version, Fingerprint surroundings);

  Session& session_;
  std::function<void()> finished_;
  Ticket ticket_;
  bool busy_ = false;
  std::unordered_map<FileId, Published> published_;
  Timer slow_refusals_;
  Timer refresh_;
  Lane lane_;
};

}  // namespace codex::lsp
