#include "ide/line_diff.h"

#include <algorithm>

#include "ide/split_lines.h"
#include "ide/subsequence.h"

namespace codex::ide {
namespace {

struct Lines {
  explicit Lines(std::string_view text) {
    for (std::string_view line : split_lines(text)) {
      line = line.substr(0, line.find_last_not_of(" \r") + 1);
      whole.push_back(line);
      trimmed.push_back(line.substr(std::min(line.size(), line.find_first_not_of(' '))));
    }
  }

  std::vector<std::string_view> whole;
  std::vector<std::string_view> trimmed;
  size_t next = 0;
};

}  // namespace

std::string line_diff(std::string_view before, std::string_view after) {
  Lines old_lines(before);
  Lines new_lines(after);
  std::string text;
  const auto add_until = [&](char mark, Lines& lines, size_t end) {
    for (; lines.next < end; ++lines.next) text.append(1, mark).append(lines.whole[lines.next]).append("\n");
  };
  for (const auto& [old_at, new_at] : common_subsequence(old_lines.trimmed, new_lines.trimmed)) {
    add_until('-', old_lines, old_at);
    add_until('+', new_lines, new_at);
    add_until(' ', new_lines, new_at + 1);
    ++old_lines.next;
  }
  add_until('-', old_lines, old_lines.whole.size());
  add_until('+', new_lines, new_lines.whole.size());
  return text;
}

}  // namespace codex::ide
