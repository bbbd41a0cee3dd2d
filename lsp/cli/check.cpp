#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/codes.h"
#include "base/threads.h"
#include "check/diagnostics.h"
#include "ide/words.h"
#include "lsp/cli/console.h"
#include "lsp/cli/failing.h"
#include "lsp/cli/load.h"
#include "lsp/cli/report.h"
#include "lsp/json.h"

namespace codex::cli {
namespace {

/// Files are checked side by side in runs of this many, and each run is printed before the next starts.
constexpr size_t kFilesAtOnce = 32;

lsp::Json finding_json(const db::Snapshot& snapshot, const ide::Finding& finding) {
  const auto source = snapshot.text(finding.location.file);
  const Position start = source->position_of(finding.location.span.begin, ColumnUnit::CodePoint);
  const Position end = source->position_of(finding.location.span.end, ColumnUnit::CodePoint);
  return {{"file", display_path(finding.location.file)},
          {"line", start.line + 1},
          {"column", start.column + 1},
          {"endLine", end.line + 1},
          {"endColumn", end.column + 1},
          {"severity", name_of(finding.severity)},
          {"code", finding.code},
          {"message", finding.message}};
}

class Checker {
 public:
  explicit Checker(const Options& options)
      : options_(options),
        root_(root_of(snapshot_, options)),
        files_(source_files(snapshot_, options.paths)) {
    for (const NamedFile& named : files_) named_.insert(named.file);
  }

  Exit run() {
    Progress progress(files_.size());
    for (size_t first = 0; first < files_.size();) {
      const size_t count = run_length(first);
      std::vector<Verdict> verdicts(count);
      parallel_for(count, [&](size_t at) { verdicts[at] = judge(files_[first + at]); });
      for (const Verdict& verdict : verdicts) {
        if (!verdict.findings.empty() || !verdict.unreadable.empty()) progress.clear();
        show(verdict);
        progress.advance(files_[first++].file.path());
      }
      if (first < files_.size()) forget_finished_units();
    }
    progress.clear();
    print_ending();
    if (unreadable_ > 0) return Exit::Usage;
    return errors_ > 0 ? Exit::Errors : Exit::Done;
  }

 private:
  struct Verdict {
    std::vector<ide::Finding> findings;
    std::string unreadable;
  };

  /// The first file goes alone, so that what it shares with the next ones is computed once, on every thread.
  size_t run_length(size_t first) const {
    return first == 0 ? 1 : std::min(kFilesAtOnce, files_.size() - first);
  }

  void forget_finished_units() {
    if (snapshot_.memos().size() < 2 * memos_kept_) return;
    snapshot_.memos().sweep();
    memos_kept_ = std::max(memos_kept_, snapshot_.memos().size());
  }

  Verdict judge(const NamedFile& named) const {
    const auto source = snapshot_.text(named.file);
    const bool was_read = source->fault() == SourceText::Fault::None;
    if (!was_read && !named.from_folder) return {{}, display_path(named.file) + " " + source->cause()};

    const auto unit = units::unit_for(snapshot_, named.file, root_);
    if (named.from_folder && unit->file(named.file) == nullptr) return {};
    require_in_unit(*unit, named.file);
    Verdict verdict{findings_in(*unit, named)};
    if (!named.from_folder) return verdict;
    if (auto unmet = unmet_expectations(snapshot_, named.file, verdict.findings)) return {std::move(*unmet)};
    return verdict;
  }

  /// The file's own and, if it is its unit's root, the errors of the files that get no turn of their own.
  std::vector<ide::Finding> findings_in(const units::Unit& unit, const NamedFile& named) const {
    std::vector<Diagnostics> by_file(unit.files.size());

    // A listed code may lie in a chapter that the failing file cites.
    const bool must_fail = named.from_folder && snapshot_.exists(sidecar_of(named.file));
    parallel_for(by_file.size(), [&](size_t at) {
      const FileId file = unit.files[at]->file;
      const bool is_own = file == named.file;
      if (!is_own && !must_fail && (unit.root != named.file || named_.contains(file))) return;
      by_file[at] = check::file_diagnostics(unit, file);
      if (is_own || must_fail) return;
      std::erase_if(by_file[at],
                    [](const Diagnostic& found) { return severity_of(found.code) != Severity::Error; });
    });
    std::vector<ide::Finding> findings;
    for (const Diagnostics& diagnostics : by_file) {
      for (const Diagnostic& diagnostic : diagnostics)
        findings.push_back(ide::finding_of(snapshot_, diagnostic));
    }
    return findings;
  }

  void show(const Verdict& verdict) {
    if (!verdict.unreadable.empty()) {
      fmt::print(stderr, "codex-lsp: {}\n", printable(verdict.unreadable));
      ++unreadable_;
    }
    for (const ide::Finding& finding : verdict.findings) {
      const Location& at = finding.location;
      if (!shown_.insert(mix(at.file.index, at.span.begin, fingerprint_of(finding.message))).second) continue;
      errors_ += finding.severity == Severity::Error ? 1 : 0;
      warnings_ += finding.severity == Severity::Warning ? 1 : 0;
      if (options_.json) {
        json_.push_back(finding_json(snapshot_, finding));
      } else {
        print_finding(stdout, snapshot_, finding);
      }
    }
  }

  void print_ending() const {
    if (options_.json) {
      fmt::print("{}\n", lsp::to_text(json_));
    } else if (unreadable_ < files_.size()) {
      const std::string summary =
          fmt::format("{}: {}, {}", ide::counted(files_.size() - unreadable_, "file"),
                      ide::counted(errors_, "error"), ide::counted(warnings_, "warning"));
      fmt::print("{}\n", painted(stdout, errors_ > 0 ? Color::Red : Color::Green, summary));
    }
  }

  const Options& options_;
  db::Snapshot snapshot_ = open_workspace();
  FileId root_;
  std::vector<NamedFile> files_;
  std::unordered_set<FileId> named_;
  size_t memos_kept_ = 200'000;

  std::unordered_set<Fingerprint> shown_;
  lsp::Json json_ = lsp::Json::array();
  size_t errors_ = 0;
  size_t warnings_ = 0;
  size_t unreadable_ = 0;
};

}  // namespace

Exit check_command(const Options& options) { return Checker(options).run(); }

}  // namespace codex::cli
