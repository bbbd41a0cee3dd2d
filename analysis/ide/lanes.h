#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "eval/run.h"
#include "ide/finding.h"
#include "ide/kernel_launch.h"
#include "ide/unit_view.h"

namespace codex::ide {

enum class LaneStatus : uint8_t {
  Finished,
  Trapped,
  /// The rest give no output to compare.
  Refused,
  Skipped,
  OverBudget,
  Broken,  ///< What we wrote for the lane does not compile: our fault.
};

/// One way of running a program.
struct Lane {
  std::string name;
  LaneStatus status = LaneStatus::Finished;
  std::string output = {};
  /// Why, unless it finished.
  std::string reason = {};
  /// The kinds of refusal, once each.
  std::vector<std::string> refusals = {};

  bool ran() const { return status == LaneStatus::Finished || status == LaneStatus::Trapped; }
};

struct LaneOptions {
  /// A setting that names the Roc compiler. Without it: `ROC`, and then `roc` on the PATH.
  std::string roc;
  eval::Limits limits;
  std::chrono::seconds roc_time{120};
  /// Dispatches this kernel in place of running `opening`.
  std::optional<KernelLaunch> launch;

  /// Small enough that an endless program is stopped in a few seconds.
  static LaneOptions for_editor();
};

/// Where two lanes first disagree.
struct Parting {
  std::string first;
  std::string second;
  /// From 1.
  size_t line = 0;
  /// Quoted, or what happened in place of that line.
  std::string first_has;
  std::string second_has;
};

struct Verification {
  /// `.expected` if there is one, then `interpreter`, `roc`, `round trip`, and Roc with the user's modules
  /// in place of the handlers that they stand for.
  std::vector<Lane> lanes;
  std::optional<Parting> parting;

  bool has(LaneStatus status) const;
  bool found_fault() const { return parting || has(LaneStatus::Broken); }
};

/// The unit must have no errors. Throws Cancelled.
Verification run_lanes(const UnitView& view, const LaneOptions& options);

/// As Cobblestone compares them: without carriage returns, a leading capture mark or trailing blank lines.
std::vector<std::string> output_lines(std::string output);

std::optional<Parting> first_parting(const std::vector<Lane>& lanes);

/// A line for each lane, and the verdict; with `outputs`, what the lanes printed too.
std::string describe(const Verification& verification, bool outputs);

/// Interprets `opening`, or the launch, with the unit's drives and keys attached.
eval::Outcome interpret(const UnitView& view, const std::optional<KernelLaunch>& launch, eval::Host host);

/// Where a run stopped, with the calls that led there as notes.
Finding finding_of(const UnitView& view, const eval::Outcome& outcome);

}  // namespace codex::ide
