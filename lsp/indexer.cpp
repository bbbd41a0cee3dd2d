#include "lsp/indexer.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/fuel.h"
#include "ide/file_findings.h"
#include "lsp/diagnostics.h"
#include "units/index.h"
#include "units/workspace.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace codex::lsp {
namespace {

using namespace std::chrono_literals;

constexpr const char* kTitle = "Indexing";
constexpr Clock::duration kQuietBeforeWork = 100ms;
constexpr Clock::duration kSlice = 50ms;
/// Memos are swept once they have grown by half, and by this many.
constexpr size_t kSpareMemos = 5000;

}  // namespace

/// The event loop and the worker take turns with it.
struct Indexer::Pass {
  struct Checked {
    FileId file;
    std::string notification;
    bool is_empty;
  };

  /// Goes on for one slice of time.
  void advance(const Context& context) {
    if (!listed) list(context.snapshot);
    for (const auto end = Clock::now() + kSlice; done < files.size() && Clock::now() < end; ++done) {
      throw_if_cancelled();
      const FileId file = files[done];
      syntax::parse_file(context.snapshot, file);
      units::skim(context.snapshot, file);
      if (!context.settings().check_workspace || context.document(file) != nullptr) continue;
      const auto findings = ide::checker_findings(*units::unit_for(context.snapshot, file), file);
      checked.push_back({file, publish_text(context, file, findings), findings.empty()});
    }
  }

  void list(const db::Snapshot& snapshot) {
    files.clear();
    for (const FileId folder : snapshot.inputs().folders) {
      for (const FileId file : units::codex_files_under(snapshot, folder)) files.push_back(file);
    }
    listed = true;
  }

  bool listed = false;
  std::vector<FileId> files;
  size_t done = 0;
  std::vector<Checked> checked;
};

Indexer::Indexer(Session& session)
    : session_(session), timer_(session.loop), lane_(session.loop, 1, Lane::Priority::Low) {}

void Indexer::interrupt() {
  ticket_.cancel();
  timer_.cancel();
}

void Indexer::resume() {
  interrupt();
  timer_.set(kQuietBeforeWork, [this] { start(); });
}

void Indexer::invalidate() { is_valid_ = false; }

void Indexer::finish() {
  interrupt();
  progress_.reset();
}

void Indexer::start() {
  ticket_ = {};
  const uint64_t revision = session_.database.snapshot().revision();
  if (!is_valid_ || (session_.client().settings.check_workspace && revision != revision_)) {
    // A later pass shows progress only once it proves slow.
    if (revision_ == 0) progress_.emplace(session_, kTitle);
    pass_ = std::make_shared<Pass>();
    is_valid_ = true;
    revision_ = revision;
  }
  if (!pass_) return tidy_memos();
  // The lane has one thread, so when this job is done an interrupted slice has let go of the pass.
  lane_.run(
      ticket_, [] {},
      [this, ticket = ticket_](const std::string&) {
        if (!ticket.is_cancelled()) run_slice(pass_);
      });
}

void Indexer::run_slice(const std::shared_ptr<Pass>& pass) {
  lane_.run(
      ticket_, [pass, context = session_.context()] { pass->advance(context); },
      [this, pass, ticket = ticket_](const std::string& fault) {
        if (ticket.is_cancelled()) return;
        if (!fault.empty()) {
          session_.peer.log_error("Indexing the workspace skipped a file: " + fault);
          pass->listed = true;
          ++pass->done;
        }
        take_slice(*pass);
      });
}

void Indexer::take_slice(Pass& pass) {
  for (const Pass::Checked& checked : std::exchange(pass.checked, {})) {
    publish(checked.file, checked.notification, checked.is_empty);
  }
  if (pass.done < pass.files.size()) {
    if (!progress_) progress_.emplace(session_, kTitle);
    progress_->report(pass.done, pass.files.size());
    return run_slice(pass_);
  }

  const Context context = session_.context();
  const std::unordered_set<FileId> present(pass.files.begin(), pass.files.end());
  for (const auto& [file, fingerprint] : decltype(published_)(published_)) {
    if (context.settings().check_workspace && present.contains(file)) continue;
    publish(file, publish_text(context, file, {}), true);
  }
  progress_.reset();
  pass_ = nullptr;
  memos_kept_ = std::max(memos_kept_, context.snapshot.memos().size());
}

void Indexer::publish(FileId file, const std::string& text, bool is_empty) {
  const auto known = published_.extract(file);
  if (session_.context().document(file) != nullptr) return;
  const Fingerprint fingerprint = fingerprint_of(text);
  if (!is_empty) published_[file] = fingerprint;
  if (known ? known.mapped() != fingerprint : !is_empty) session_.peer.send(text, file);
}

void Indexer::tidy_memos() {
  const db::Snapshot snapshot = session_.database.snapshot();
  if (snapshot.memos().size() < memos_kept_ + memos_kept_ / 2 + kSpareMemos) return;
  const auto sweep = [snapshot] {
    snapshot.memos().sweep();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
  };
  lane_.run(ticket_, sweep,
            [this](const std::string&) { memos_kept_ = session_.database.snapshot().memos().size(); });
}

}  // namespace codex::lsp
