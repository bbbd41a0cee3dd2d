#include "units/rows.h"

#include <algorithm>

namespace codex::units {
namespace {

constexpr std::string_view kBlanks = " \t\n";

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const size_t begin = text.find_first_not_of(kBlanks);
  if (begin == std::string_view::npos) return {};
  return text.substr(begin, text.find_last_not_of(kBlanks) + 1 - begin);
}

std::string folded(std::string_view text) {
  std::string key;
  for (const char letter : text) {
    if (letter != ' ') key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return key;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    const std::string_view part = trimmed(text.substr(begin, end - begin));
    if (!part.empty()) parts.push_back(part);
    begin = end + 1;
  }
  return parts;
}

std::vector<Row> rows_of(const SourceText& source) {
  std::vector<Row> rows;
  for (uint32_t line = 0; line < source.line_count(); ++line) {
    const std::string_view text = trimmed(source.slice(source.line_span(line)));
    if (text.empty() || text.starts_with('#')) continue;
    const size_t gap = std::min(text.find_first_of(kBlanks), text.size());
    rows.push_back(
        {line + 1, unquoted(text), unquoted(text.substr(0, gap)), unquoted(trimmed(text.substr(gap)))});
  }
  return rows;
}

}  // namespace codex::units
