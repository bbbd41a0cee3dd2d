#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source_text.h"

/// The text of the files that say where chapters are.
namespace codex::units {

std::string_view trimmed(std::string_view text);
/// How quires, chapters and file names compare: without spaces, in lower case.
std::string folded(std::string_view text);
/// Trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A line that is neither blank nor a `#` comment. Its parts are without the quotes that a spreadsheet adds.
struct Row {
  uint32_t number = 0;
  std::string_view text;
  std::string_view first_word;
  std::string_view rest;
};
std::vector<Row> rows_of(const SourceText& source);

}  // namespace codex::units
