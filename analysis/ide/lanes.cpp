#include "ide/lanes.h"

#include <algorithm>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/codes.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/size_limits.h"
#include "base/subprocess.h"
#include "check/diagnostics.h"
#include "eval/stop.h"
#include "ide/host_modules.h"
#include "ide/round_trip.h"
#include "ide/split_lines.h"

namespace codex::ide {
namespace {

constexpr uint64_t kEditorSteps = 100'000'000;
constexpr size_t kEditorMemory = size_t{512} << 20;
constexpr std::chrono::seconds kEditorRocTime{30};
constexpr size_t kMostReasonLines = 12;

std::string place_of(const db::Snapshot& snapshot, const Location& location) {
  return fmt::format("{}:{}", from_native(to_native(location.file.path()).filename()),
                     snapshot.text(location.file)->line_of(location.span.begin) + 1);
}

/// The returned Codex stands in the root's place, but its lines are not that file's.
std::string returned_place_of(const db::Snapshot& snapshot, const Location& location) {
  if (location.file.is_builtin()) return place_of(snapshot, location);
  return fmt::format("line {} of the returned Codex",
                     snapshot.text(location.file)->line_of(location.span.begin) + 1);
}

Lane interpreted_lane(std::string name, const UnitView& view, const std::optional<KernelLaunch>& launch,
                      const eval::Limits& limits, decltype(place_of)& place = place_of) {
  Lane lane{std::move(name)};
  const auto keep = [&](std::string_view bytes) {
    if (lane.output.size() > kMaxFileBytes)
      throw eval::Stop{eval::Ending::OverBudget, "it prints without end"};
    lane.output += bytes;
  };
  const eval::Outcome outcome = interpret(view, launch, {.write = keep, .limits = limits});
  switch (outcome.ending) {
    case eval::Ending::Finished: return lane;
    case eval::Ending::Trapped: lane.status = LaneStatus::Trapped; break;
    case eval::Ending::Refused: lane.status = LaneStatus::Refused; break;
    case eval::Ending::OverBudget: lane.status = LaneStatus::OverBudget; break;
  }
  lane.reason =
      fmt::format("{} ({})", outcome.message, place(view.snapshot(), finding_of(view, outcome).location));
  return lane;
}

Lane refused_lane(const UnitView& view, const std::vector<roc::Refusal>& refusals) {
  Lane lane{"roc", LaneStatus::Refused};
  for (const roc::Refusal& refusal : refusals) {
    if (!refusal.blocks) continue;
    if (lane.reason.empty()) {
      lane.reason = fmt::format("{}: {} ({})", refusal.code, refusal.message,
                                place_of(view.snapshot(), location_of(view.snapshot(), refusal.site)));
    }
    if (std::find(lane.refusals.begin(), lane.refusals.end(), refusal.code) == lane.refusals.end()) {
      lane.refusals.emplace_back(refusal.code);
    }
  }
  return lane;
}

/// The start of what the Roc compiler said.
std::string excerpt(std::string_view report) {
  std::string kept;
  size_t count = 0;
  for (const std::string_view line : split_lines(report)) {
    if (!line.empty() && count < kMostReasonLines)
      kept += fmt::format("{}{}", count++ == 0 ? "" : "\n    ", line);
  }
  return kept;
}

/// Whether `roc check` reports more than crashes. Code with a type error crashes too where Roc computes it.
bool has_other_error(std::string_view report) {
  constexpr std::string_view kHeading = "── ✗ ";
  for (size_t at = report.find(kHeading); at != std::string_view::npos; at = report.find(kHeading, at + 1)) {
    if (!report.substr(at + kHeading.size()).starts_with("compile time crash")) return true;
  }
  return false;
}

Lane compile_and_run(const std::filesystem::path& roc, const std::vector<roc::Module>& modules,
                     std::chrono::seconds limit) {
  const ScratchFolder folder;
  for (const roc::Module& module : modules) folder.write(module.file_name, module.text);
  // Roc runs a program that has type errors, so it is checked first.
  Finished step = run_program(roc, {"check", "main.roc"}, folder, limit);
  if (step.status && step.status != 0) {
    constexpr std::string_view kCrash = "The crash happened with this message:";
    const std::string report = step.errors + step.output;
    const size_t crash = report.find(kCrash);
    if (crash != std::string::npos && !has_other_error(report)) {
      const size_t message = report.find_first_not_of(" \t\r\n", crash + kCrash.size());
      const std::string rest = report.substr(std::min(message, report.size()));
      return {"roc", LaneStatus::Trapped, "", "while compiling: " + rest.substr(0, rest.find('\n'))};
    }
    return {"roc", LaneStatus::Broken, "", "`roc check` says: " + excerpt(report)};
  }
  if (step.status) step = run_program(roc, {"main.roc"}, folder, limit);
  if (!step.status) {
    return {"roc", LaneStatus::OverBudget, "", fmt::format("still running after {} s", limit.count())};
  }
  const auto says = [&](std::string_view words) { return step.errors.find(words) != std::string::npos; };
  // A program's own crash stays a trap, whatever goes wrong while Roc reports it.
  if (!says("Roc application crashed") && (says("panic: ") || says("in the Roc compiler"))) {
    return {"roc", LaneStatus::Broken, "", "the Roc compiler gave up: " + excerpt(step.errors)};
  }
  return {"roc", step.status == 0 ? LaneStatus::Finished : LaneStatus::Trapped, step.output,
          excerpt(step.errors)};
}

Lane roc_lane(const UnitView& view, std::vector<roc::Module> modules, const LaneOptions& options) {
  const char* variable = std::getenv("ROC");
  const std::string named = !options.roc.empty() ? options.roc : variable != nullptr ? variable : "";
  const auto roc = find_program(named.empty() ? "roc" : named);
  if (!roc) {
    return {"roc", LaneStatus::Skipped, "",
            named.empty() ? "there is no Roc compiler; set ROC, or put `roc` on the PATH"
                          : fmt::format("there is no Roc compiler at {}", named)};
  }
  if (options.launch) {
    if (view.program.opening) {
      return {"roc", LaneStatus::Skipped, "", "Roc can dispatch only a kernel whose unit has no `opening`"};
    }
    modules.push_back({"main.roc", options.launch->roc_main(view.program, modules)});
  }
  try {
    return compile_and_run(*roc, modules, options.roc_time);
  } catch (const std::system_error& error) {
    return {"roc", LaneStatus::Skipped, "", error.what()};
  }
}

Lane round_trip_lane(const UnitView& view, const LaneOptions& options) {
  const std::string name = "round trip";
  roc::ReadBack back = read_unit_back(view, roc::emit_unit(view.program).modules);
  if (back.fault)
    return {name, back.fault->is_error ? LaneStatus::Broken : LaneStatus::Refused, "", back.fault->text()};
  // In the root's place it has the same drives and keys.
  const UnitView returned = view_of_returned(view.unit->root, std::move(back.codex));
  for (const Diagnostic& diagnostic : check::unit_diagnostics(*returned.unit)) {
    if (severity_of(diagnostic.code) != Severity::Error) continue;
    const std::string place =
        returned_place_of(returned.snapshot(), location_of(returned.snapshot(), diagnostic.site));
    return {name, LaneStatus::Broken, "",
            fmt::format("what comes back does not check: {} ({})", diagnostic.message, place)};
  }
  std::optional<KernelLaunch> launch = options.launch;
  if (launch) {
    launch->kernel = returned_definition(view, launch->kernel, returned);
    if (!launch->kernel) return {name, LaneStatus::Skipped, "", "the kernel comes back under another name"};
  }
  return interpreted_lane(name, returned, launch, options.limits, returned_place_of);
}

std::optional<Lane> recorded_lane(const UnitView& view) {
  const FileId file =
      FileId::of(from_native(to_native(view.unit->root.path()).replace_extension(".expected")));
  const auto text = view.snapshot().text(file);
  if (text->fault() == SourceText::Fault::Missing) return std::nullopt;
  if (text->fault() == SourceText::Fault::None) return Lane{".expected", LaneStatus::Finished, text->text()};
  return Lane{".expected", LaneStatus::Skipped, "", "the file " + text->cause()};
}

}  // namespace

LaneOptions LaneOptions::for_editor() {
  return {.limits = {.steps = kEditorSteps, .memory_bytes = kEditorMemory}, .roc_time = kEditorRocTime};
}

Verification run_lanes(const UnitView& view, const LaneOptions& options) {
  std::vector<Lane> lanes;
  if (const auto recorded = options.launch ? std::nullopt : recorded_lane(view)) lanes.push_back(*recorded);
  lanes.push_back(interpreted_lane("interpreter", view, options.launch, options.limits));
  if (!view.program.opening && !options.launch) return {lanes};

  const roc::EmittedUnit emitted = emit_with_host(view, view.program);
  if (emitted.modules.empty()) {
    lanes.push_back(refused_lane(view, emitted.refusals));
  } else {
    lanes.push_back(roc_lane(view, emitted.modules, options));
    lanes.push_back(round_trip_lane(view, options));
  }
  if (const auto unhandled = without_replaced_handlers(view)) {
    const roc::EmittedUnit hosted = emit_with_host(view, unhandled->program);
    lanes.push_back(hosted.modules.empty() ? refused_lane(view, hosted.refusals)
                                           : roc_lane(view, hosted.modules, options));
    lanes.back().name = "roc with " + unhandled->file_names;
  }
  return {lanes, first_parting(lanes)};
}

eval::Outcome interpret(const UnitView& view, const std::optional<KernelLaunch>& launch, eval::Host host) {
  if (launch) return eval::dispatch(view.program, launch->dispatch(), host);
  if (view.closure->state() == threading::State::Machine) host.media = threading::read_media(view.unit->root);
  if (!host.media.fault.empty()) return {eval::Ending::Refused, host.media.fault};
  return eval::run(view.program, host);
}

Finding finding_of(const UnitView& view, const eval::Outcome& outcome) {
  Finding finding{{view.file, {}},
                  Severity::Error,
                  outcome.ending == eval::Ending::Trapped ? "trap" : "refused",
                  outcome.message};
  for (const eval::CallSite& call : outcome.calls) {
    const Location location = location_of(view.snapshot(), call.site);
    const bool is_innermost = finding.notes.empty();
    if (is_innermost) finding.location = location;
    std::string message = fmt::format("{} `{}`", is_innermost ? "in" : "called from", call.function);
    if (call.repeats > 1) message += fmt::format(", {} times", call.repeats);
    finding.notes.push_back({location, std::move(message)});
  }
  if (outcome.calls_left_out > 0) {
    finding.notes.back().message += fmt::format(", under {} more calls", outcome.calls_left_out);
  }
  return finding;
}

}  // namespace codex::ide
