#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/codes.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/threads.h"
#include "check/diagnostics.h"
#include "ide/lanes.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/console.h"
#include "lsp/cli/launch.h"
#include "lsp/cli/load.h"
#include "lsp/cli/report.h"

namespace codex::cli {
namespace {

using ide::LaneStatus;

/// Minutes of work: a ledger must not hang on one endless program.
constexpr uint64_t kLedgerSteps = 2'000'000'000;

/// A workspace keeps the analysis of every program that it has seen, about a megabyte each.
constexpr size_t kFilesPerWorkspace = 200;

enum class Standing : uint8_t { Agrees, Alone, Differs, Errors, Refused, Stopped, NoProgram };
constexpr std::string_view kStandingNames[] = {"agree", "alone", "DIFFER", "ERRORS", "refused", "stopped"};

struct Entry {
  Standing standing = Standing::NoProgram;
  std::string remark = {};
  std::vector<ide::Lane> lanes = {};
};

ide::LaneOptions lane_options(const ide::UnitView& view, const Options& options) {
  return {.roc = options.roc, .launch = launch_of(view.program, options)};
}

Exit verify_one(const Options& options) {
  const ide::UnitView view = load_valid_unit(options);
  const ide::Verification verification = ide::run_lanes(view, lane_options(view, options));
  fmt::print("{}", printable(ide::describe(verification, !options.kernel.empty())));
  if (verification.found_fault()) return Exit::Errors;
  const bool is_partial = verification.has(LaneStatus::Refused) || verification.has(LaneStatus::OverBudget);
  return is_partial ? Exit::Refused : Exit::Done;
}

Entry entry_of(ide::Verification verification) {
  std::vector<ide::Lane>& lanes = verification.lanes;
  for (ide::Lane& lane : lanes) lane.output = std::string();
  if (const auto& at = verification.parting) {
    return {Standing::Differs,
            fmt::format("line {}: {} has {}, {} has {}", at->line, at->first, at->first_has, at->second,
                        at->second_has),
            lanes};
  }
  for (const auto& [status, standing] :
       {std::pair{LaneStatus::Broken, Standing::Differs}, std::pair{LaneStatus::Refused, Standing::Refused},
        std::pair{LaneStatus::OverBudget, Standing::Stopped}}) {
    for (const ide::Lane& lane : lanes) {
      if (lane.status == status) return {standing, lane.name + ": " + lane.reason, lanes};
    }
  }
  if (std::count_if(lanes.begin(), lanes.end(), [](const ide::Lane& lane) { return lane.ran(); }) > 1) {
    return {Standing::Agrees, "", lanes};
  }
  return {Standing::Alone, "there is nothing to compare its output with", lanes};
}

bool must_be_rejected(const db::Snapshot& snapshot, FileId file) {
  return snapshot.exists(FileId::of(from_native(to_native(file.path()).replace_extension(".failing"))));
}

Entry verify_listed(const db::Snapshot& snapshot, const NamedFile& named, const Options& options) {
  if (named.from_folder && must_be_rejected(snapshot, named.file)) return {};
  const ide::UnitView view(snapshot, named.file, root_of(snapshot, options));
  const bool is_program = view.program.opening && view.unit->root == named.file;
  if (!is_program && snapshot.text(named.file)->fault() == SourceText::Fault::None) return {};
  for (const Diagnostic& diagnostic : check::unit_diagnostics(*view.unit)) {
    if (severity_of(diagnostic.code) != Severity::Error) continue;
    const ide::Finding first = ide::finding_of(snapshot, diagnostic);
    return {Standing::Errors,
            fmt::format("{}: {} {}", display_location(snapshot, first.location), first.code, first.message)};
  }
  ide::LaneOptions limited = lane_options(view, options);
  limited.limits.steps = kLedgerSteps;
  return entry_of(ide::run_lanes(view, limited));
}

void print_ranked(const char* title, const std::map<std::string, size_t>& counts) {
  std::vector<std::pair<std::string, size_t>> ranked(counts.begin(), counts.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  if (!ranked.empty()) fmt::print("\n{}\n", title);
  for (const auto& [what, count] : ranked) fmt::print("{:>7}  {}\n", count, printable(what));
}

Exit print_ledger(const std::vector<NamedFile>& files, const std::vector<Entry>& entries) {
  std::map<Standing, size_t> totals;
  std::map<std::string, size_t> refusals;
  std::map<std::string, size_t> skips;
  for (size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    ++totals[entry.standing];
    if (entry.standing == Standing::NoProgram) continue;
    fmt::print("{:<8} {}{}{}\n", kStandingNames[static_cast<size_t>(entry.standing)],
               printable(display_path(files[i].file)), entry.remark.empty() ? "" : ": ",
               printable(entry.remark));
    for (const ide::Lane& lane : entry.lanes) {
      for (const std::string& kind : lane.refusals) ++refusals[kind];
      if (lane.status == LaneStatus::Skipped) ++skips[lane.name + ": " + lane.reason];
    }
  }
  print_ranked("Refusals, by how many programs each blocks:", refusals);
  print_ranked("Lanes skipped:", skips);
  fmt::print(
      "\n{} agree, {} differ, {} refused, {} stopped, {} with errors, {} with nothing to compare; "
      "{} files are no program to run\n",
      totals[Standing::Agrees], totals[Standing::Differs], totals[Standing::Refused],
      totals[Standing::Stopped], totals[Standing::Errors], totals[Standing::Alone],
      totals[Standing::NoProgram]);
  return totals[Standing::Differs] + totals[Standing::Errors] > 0 ? Exit::Errors : Exit::Done;
}

}  // namespace

Exit verify_command(const Options& options) {
  const db::Snapshot snapshot = open_workspace();
  const std::vector<NamedFile> files = source_files(snapshot, options.paths);
  if (files.size() == 1 && !files[0].from_folder) {
    Options single = options;
    single.file = options.paths[0];
    return verify_one(single);
  }
  if (!options.kernel.empty()) throw Failure{Exit::Usage, "--kernel goes with one file"};
  for (const NamedFile& named : files) {
    if (!named.from_folder) readable_file(snapshot, display_path(named.file));
  }

  std::vector<Entry> entries(files.size());
  Progress progress(files.size());
  std::mutex mutex;
  for (size_t first = 0; first < files.size(); first += kFilesPerWorkspace) {
    const db::Snapshot fresh = open_workspace();
    parallel_for(std::min(kFilesPerWorkspace, files.size() - first), [&](size_t offset) {
      const size_t at = first + offset;
      entries[at] = verify_listed(fresh, files[at], options);
      const std::lock_guard lock(mutex);
      progress.advance(display_path(files[at].file));
    });
  }
  progress.clear();
  return print_ledger(files, entries);
}

}  // namespace codex::cli
