#include "ide/lane_columns.h"

#include <algorithm>

#include "base/format.h"

namespace codex::ide {
namespace {

constexpr size_t kMostLines = 2000;
/// A longer line goes on below, within its column.
constexpr size_t kWidest = 48;

using Letters = std::vector<std::string_view>;

Letters letters_of(std::string_view text) {
  Letters letters;
  for (size_t begin = 0, end = 1; begin < text.size(); ++end) {
    if (end < text.size() && (text[end] & 0xC0) == 0x80) continue;
    letters.push_back(text.substr(begin, end - begin));
    begin = end;
  }
  return letters;
}

struct Column {
  /// The lane's name, then its output.
  std::vector<std::string> lines;
  size_t width = 0;
};

std::string row(const std::vector<Column>& columns, size_t line, const std::string& margin) {
  std::vector<Letters> cells;
  size_t longest = 1;
  for (const Column& column : columns) {
    cells.push_back(line < column.lines.size() ? letters_of(column.lines[line]) : Letters{});
    longest = std::max(longest, cells.back().size());
  }
  std::string text;
  for (size_t start = 0; start < longest; start += kWidest) {
    text += fmt::format("{:>6}", start == 0 ? margin : "");
    for (size_t at = 0; at < columns.size(); ++at) {
      text += " │ ";
      for (size_t letter = start; letter < start + columns[at].width; ++letter)
        text += letter < cells[at].size() ? cells[at][letter] : " ";
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace

std::string lane_columns(const Verification& verification) {
  std::vector<Column> columns;
  size_t count = 0;
  for (const Lane& lane : verification.lanes) {
    if (!lane.ran() && lane.output.empty()) continue;
    Column& column = columns.emplace_back(Column{output_lines(lane.output)});
    count = std::max(count, column.lines.size());
    column.lines.insert(column.lines.begin(), lane.name);
    column.lines.resize(std::min(column.lines.size(), kMostLines + 1));
    for (const std::string& line : column.lines)
      column.width = std::min(kWidest, std::max(column.width, letters_of(line).size()));
  }
  if (count == 0) return {};

  std::string text = '\n' + row(columns, 0, "line");
  for (size_t line = 1; line <= std::min(count, kMostLines); ++line) {
    const bool differs = std::any_of(columns.begin(), columns.end(), [&](const Column& column) {
      return line >= column.lines.size() || column.lines[line] != columns[0].lines[line];
    });
    text += row(columns, line, (differs ? "≠ " : "") + std::to_string(line));
  }
  if (count > kMostLines) text += fmt::format("({} more lines)\n", count - kMostLines);
  return text;
}

}  // namespace codex::ide
