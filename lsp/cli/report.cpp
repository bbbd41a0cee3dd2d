#include "lsp/cli/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/codes.h"
#include "base/paths.h"
#include "lsp/cli/console.h"

namespace codex::cli {
namespace {

/// Of a longer line, only this many characters around the caret are shown.
constexpr uint32_t kWidestLine = 160;
/// A message can quote a token of any length.
constexpr size_t kLongestMessage = 2000;

bool shows_full_paths = false;

Color color_of(Severity severity) {
  if (severity == Severity::Error) return Color::Red;
  return severity == Severity::Warning ? Color::Yellow : Color::Cyan;
}

std::string excerpt(std::FILE* stream, const SourceText& source, Span span, Color color) {
  constexpr ColumnUnit kUnit = ColumnUnit::CodePoint;
  const Position start = source.position_of(span.begin, kUnit);
  const uint32_t first = start.column < kWidestLine ? 0 : start.column - kWidestLine / 2;
  const Span shown{source.offset_of({start.line, first}, kUnit),
                   source.offset_of({start.line, first + kWidestLine}, kUnit)};
  const uint32_t end =
      std::max(source.position_of(std::min(span.end, shown.end), kUnit).column, start.column + 1);
  return fmt::format("{:>5} | {}\n      | {}{}\n", start.line + 1, printable(source.slice(shown)),
                     std::string(start.column - first, ' '),
                     painted(stream, color, std::string(end - start.column, '^')));
}

}  // namespace

void show_paths_like(std::string_view argument) { shows_full_paths = to_native(argument).is_absolute(); }

std::string display_path(FileId file) {
  if (shows_full_paths || file.is_builtin()) return file.path();
  static const std::filesystem::path here = to_native(FileId::of(".").path());
  const std::filesystem::path relative = to_native(file.path()).lexically_relative(here);
  // No relative path leads to another drive.
  return relative.empty() ? file.path() : from_native(relative);
}

std::string display_location(const db::Snapshot& snapshot, const Location& location) {
  const Position start =
      snapshot.text(location.file)->position_of(location.span.begin, ColumnUnit::CodePoint);
  return printable(fmt::format("{}:{}:{}", display_path(location.file), start.line + 1, start.column + 1));
}

void print_finding(std::FILE* stream, const db::Snapshot& snapshot, const ide::Finding& finding) {
  const Color color = color_of(finding.severity);
  std::string text = fmt::format(
      "{}: {}: {:.{}}\n", painted(stream, Color::Bold, display_location(snapshot, finding.location)),
      painted(stream, color, fmt::format("{} {}", name_of(finding.severity), finding.code)),
      printable(finding.message), kLongestMessage);
  const auto source = snapshot.text(finding.location.file);
  if (!source->text().empty()) text += excerpt(stream, *source, finding.location.span, color);
  for (const ide::Note& note : finding.notes) {
    text += fmt::format("      {} {}: {}\n", painted(stream, Color::Dim, "note"),
                        display_location(snapshot, note.location), printable(note.message));
  }
  fmt::print(stream, "{}", text);
}

void report_refusals(const ide::UnitView& view, const std::vector<roc::Refusal>& refusals, bool all) {
  for (const roc::Refusal& refusal : refusals) {
    if (!refusal.blocks && !all) continue;
    print_finding(stderr, view.snapshot(), ide::finding_of(view.snapshot(), view.program, refusal));
  }
}

}  // namespace codex::cli
