#include "lsp/markup.h"

#include <cctype>

namespace codex::lsp {
namespace {

std::string escaped(std::string_view text) {
  constexpr std::string_view kAnywhere = "\\`*_[]<>&|~$@";
  constexpr std::string_view kFirstOnLine = "#+-=";
  std::string markdown;
  bool starts_line = true;
  bool only_digits = true;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    // An indented line would be a code block, in which escapes show.
    if (starts_line && (letter == ' ' || letter == '\t')) continue;
    const bool ends_list_number = only_digits && !starts_line && (letter == '.' || letter == ')');
    const bool makes_link = (letter == ':' && text.substr(at + 1).starts_with("//")) ||
                            (letter == '(' && text.substr(0, at).ends_with(']')) ||
                            (letter == '.' && text.substr(0, at).ends_with("www"));
    if (kAnywhere.find(letter) != std::string_view::npos || ends_list_number || makes_link ||
        (starts_line && kFirstOnLine.find(letter) != std::string_view::npos)) {
      markdown += '\\';
    }
    markdown += letter;
    starts_line = letter == '\n';
    only_digits = starts_line || (only_digits && std::isdigit(static_cast<unsigned char>(letter)) != 0);
  }
  return markdown;
}

}  // namespace

void Markup::start_block() {
  if (!value_.empty()) value_ += "\n\n";
}

Markup& Markup::code(std::string_view language, std::string_view text) {
  if (text.empty()) return *this;
  start_block();
  if (!markdown_) {
    value_ += text;
    return *this;
  }
  size_t longest_run = 2;
  for (size_t at = 0, run = 0; at < text.size(); ++at) {
    run = text[at] == '`' ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  const std::string fence(longest_run + 1, '`');
  value_.append(fence).append(language).append("\n").append(text).append("\n").append(fence);
  return *this;
}

Markup& Markup::prose(std::string_view text) {
  if (text.empty()) return *this;
  start_block();
  value_ += markdown_ ? escaped(text) : std::string(text);
  return *this;
}

Json Markup::json() const { return {{"kind", markdown_ ? "markdown" : "plaintext"}, {"value", value_}}; }

}  // namespace codex::lsp
