#pragma once

#include <algorithm>
#include <string_view>

namespace codex::ide {

/// Calls `visit` with the offset of each byte of code: not those of texts, characters or prose. Gives whether
/// a text is open.
template <class Visit>
bool scan_code(std::string_view text, Visit visit) {
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '\n') {
      quote = 0;
      if (at + 2 < text.size() && text[at + 1] == ' ' && text[at + 2] != ' ')
        at = std::min(text.find('\n', at + 1), text.size()) - 1;
    } else if (quote != 0) {
      at += byte == '\\' ? 1 : 0;
      if (byte == quote) quote = 0;
    } else if (byte == '"' || byte == '\'') {
      quote = byte;
    } else {
      visit(at);
    }
  }
  return quote != 0;
}

}  // namespace codex::ide
