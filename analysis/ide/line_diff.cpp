#include "ide/line_diff.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace codex::ide {
namespace {

/// Texts with more pairs of lines than this are shown as wholly replaced.
constexpr size_t kMostPairs = 4'000'000;

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace

std::string line_diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const size_t width = new_lines.size() + 1;
  const bool compares = old_lines.size() * width <= kMostPairs;
  // How many lines the two have in common from each pair on.
  std::vector<uint16_t> common(compares ? (old_lines.size() + 1) * width : 0);
  const auto from = [&](size_t old_at, size_t new_at) {
    return compares ? common[old_at * width + new_at] : 0;
  };
  for (size_t old_at = compares ? old_lines.size() : 0; old_at-- > 0;) {
    for (size_t new_at = new_lines.size(); new_at-- > 0;) {
      common[old_at * width + new_at] =
          static_cast<uint16_t>(old_lines[old_at] == new_lines[new_at]
                                    ? from(old_at + 1, new_at + 1) + 1
                                    : std::max(from(old_at + 1, new_at), from(old_at, new_at + 1)));
    }
  }

  std::string text;
  const auto add = [&](char mark, std::string_view line) { text.append(1, mark).append(line).append("\n"); };
  for (size_t old_at = 0, new_at = 0; old_at < old_lines.size() || new_at < new_lines.size();) {
    const bool has_both = old_at < old_lines.size() && new_at < new_lines.size();
    if (has_both && old_lines[old_at] == new_lines[new_at]) {
      add(' ', old_lines[old_at++]);
      ++new_at;
    } else if (has_both ? from(old_at + 1, new_at) >= from(old_at, new_at + 1) : old_at < old_lines.size()) {
      add('-', old_lines[old_at++]);
    } else {
      add('+', new_lines[new_at++]);
    }
  }
  return text;
}

}  // namespace codex::ide
