#include "ide/fact_rows.h"

#include "base/format.h"

namespace codex::ide {

std::string fact_rows(std::string_view label, const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) text += fmt::format("{:<10}{}\n", text.empty() ? label : "", value);
  return text;
}

std::string sentence_rows(std::string_view label, const std::vector<std::string>& sentences) {
  constexpr size_t kWidth = 60;
  std::vector<std::string> lines;
  for (std::string_view rest : sentences) {
    while (rest.size() > kWidth) {
      const size_t blank = rest.rfind(' ', kWidth);
      if (blank == std::string_view::npos) break;
      lines.emplace_back(rest.substr(0, blank));
      rest.remove_prefix(blank + 1);
    }
    lines.emplace_back(rest);
  }
  return fact_rows(label, lines);
}

}  // namespace codex::ide
