#pragma once

#include <cstdint>
#include <string_view>

#include "base/span.h"

namespace codex::syntax {

/// Items start at this indent or less; grammar/src/lookahead.h has the same rules for whole files.
constexpr uint32_t kItemIndent = 2;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || is_capital(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

struct Line {
  uint32_t begin = 0;
  uint32_t next = 0;    ///< Where the line after it starts.
  uint32_t indent = 0;  ///< A tab counts as two.
  Span content;         ///< Without the blanks at either end.

  bool is_empty() const { return content.size() == 0; }
  bool is_prose() const { return indent == 1 && !is_empty(); }
  bool is_code() const { return indent != 1 && !is_empty(); }
};

Line line_from(std::string_view text, uint32_t begin);
Line line_around(std::string_view text, uint32_t offset);

/// The token that starts at `offset`, well enough to point at it.
Span token_at(std::string_view text, uint32_t offset);
/// The first token from `offset` on that is not in prose. Empty at the end of the text.
Span token_after(std::string_view text, uint32_t offset);
/// The last word or mark before `offset` that is not in prose.
Span token_before(std::string_view text, uint32_t offset);

/// Whether a line of prose starts in `span`.
bool holds_prose(std::string_view text, Span span);

bool is_keyword(std::string_view word);

inline std::string_view slice(std::string_view text, Span span) {
  return text.substr(span.begin, span.size());
}

}  // namespace codex::syntax
