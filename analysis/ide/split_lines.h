#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace codex::ide {

/// A last newline starts no line.
inline std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace codex::ide
