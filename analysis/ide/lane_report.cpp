#include <algorithm>
#include <string_view>

#include "base/format.h"
#include "ide/lanes.h"
#include "ide/split_lines.h"

namespace codex::ide {
namespace {

constexpr size_t kMostLinesShown = 2000;

std::string at_line(const Lane& lane, const std::vector<std::string>& lines, size_t index) {
  if (index < lines.size()) return fmt::format("\"{}\"", lines[index]);
  return lane.status == LaneStatus::Trapped ? "a trap" : "the end";
}

std::string summary(const Lane& lane) {
  const size_t count = output_lines(lane.output).size();
  const std::string printed = fmt::format("{} line{}", count, count == 1 ? "" : "s");
  switch (lane.status) {
    case LaneStatus::Finished: return printed;
    case LaneStatus::Trapped: return fmt::format("{}, then a trap: {}", printed, lane.reason);
    case LaneStatus::Refused: return "refused: " + lane.reason;
    case LaneStatus::Skipped: return "skipped: " + lane.reason;
    case LaneStatus::OverBudget: return "stopped: " + lane.reason;
    case LaneStatus::Broken: break;
  }
  return "failed: " + lane.reason;
}

std::string verdict(const Verification& verification) {
  if (const auto& parting = verification.parting) {
    return fmt::format("The lanes part at line {}:\n  {:<12} {}\n  {:<12} {}\n", parting->line,
                       parting->first, parting->first_has, parting->second, parting->second_has);
  }
  if (verification.found_fault()) return "A lane failed, which is a fault of codex-lsp.\n";
  const auto count = std::count_if(verification.lanes.begin(), verification.lanes.end(),
                                   [](const Lane& lane) { return lane.ran(); });
  return count < 2 ? "There is nothing to compare.\n" : fmt::format("The {} outputs agree.\n", count);
}

std::string listing(const std::string& title, const Lane& lane) {
  const std::vector<std::string> lines = output_lines(lane.output);
  std::string text = fmt::format("\n--- {} ---\n", title);
  for (size_t i = 0; i < std::min(lines.size(), kMostLinesShown); ++i) text += lines[i] + '\n';
  if (lines.size() > kMostLinesShown)
    text += fmt::format("({} more lines)\n", lines.size() - kMostLinesShown);
  return text;
}

}  // namespace

std::vector<std::string> output_lines(std::string output) {
  if (output.starts_with('\x01')) output.erase(0, 1);
  std::erase(output, '\r');
  while (output.ends_with('\n')) output.pop_back();
  const std::vector<std::string_view> lines = split_lines(output);
  return {lines.begin(), lines.end()};
}

bool Verification::has(LaneStatus status) const {
  return std::any_of(lanes.begin(), lanes.end(), [&](const Lane& lane) { return lane.status == status; });
}

std::optional<Parting> first_parting(const std::vector<Lane>& lanes) {
  const auto reference =
      std::find_if(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.ran(); });
  if (reference == lanes.end()) return std::nullopt;
  const std::vector<std::string> wanted = output_lines(reference->output);
  std::optional<Parting> earliest;
  for (const Lane& lane : lanes) {
    const std::vector<std::string> lines = output_lines(lane.output);
    if (!lane.ran() || (lines == wanted && lane.status == reference->status)) continue;
    const auto index = static_cast<size_t>(
        std::mismatch(wanted.begin(), wanted.end(), lines.begin(), lines.end()).first - wanted.begin());
    if (earliest && earliest->line <= index + 1) continue;
    earliest = {reference->name, lane.name, index + 1, at_line(*reference, wanted, index),
                at_line(lane, lines, index)};
  }
  return earliest;
}

std::string describe(const Verification& verification, bool outputs) {
  std::string text;
  for (const Lane& lane : verification.lanes) text += fmt::format("{:<12} {}\n", lane.name, summary(lane));
  text += verdict(verification);
  for (const Lane& lane : verification.lanes) {
    if (!outputs || lane.output.empty()) continue;
    const bool is_common = lane.ran() && !verification.parting;
    text += listing(is_common ? "output" : lane.name, lane);
    if (is_common) break;
  }
  return text;
}

}  // namespace codex::ide
