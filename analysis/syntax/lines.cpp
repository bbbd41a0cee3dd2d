#include "syntax/lines.h"

#include <algorithm>
#include <array>

namespace codex::syntax {
namespace {

bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '-'; }
bool is_in_operator(char c) { return std::string_view("+-*/=<>|&:~!").find(c) != std::string_view::npos; }

}  // namespace

Line line_from(std::string_view text, uint32_t begin) {
  const auto end = static_cast<uint32_t>(std::min(text.find('\n', begin), text.size()));
  Line line{begin, end + 1, 0, {begin, end}};
  for (uint32_t& at = line.content.begin; at < end && is_blank(text[at]); ++at) {
    line.indent += text[at] == '\t' ? 2 : 1;
  }
  while (!line.is_empty() && is_blank(text[line.content.end - 1])) --line.content.end;
  return line;
}

Line line_around(std::string_view text, uint32_t offset) {
  return line_from(text, offset == 0 ? 0 : static_cast<uint32_t>(text.rfind('\n', offset - 1) + 1));
}

Span token_at(std::string_view text, uint32_t offset) {
  if (offset >= text.size()) return {offset, offset};
  const char first = text[offset];
  uint32_t end = offset + 1;
  if (first == '"' || first == '\'') {
    while (end < text.size() && text[end] != first && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    end =
        std::min(end < text.size() && text[end] == first ? end + 1 : end, static_cast<uint32_t>(text.size()));
  } else if (is_letter(first) || is_digit(first)) {
    while (end < text.size() && is_in_word(text[end])) ++end;
    if (text.substr(end - 1).starts_with("->")) --end;
  } else if (is_in_operator(first)) {
    while (end < text.size() && is_in_operator(text[end])) ++end;
  }
  return {offset, end};
}

Span token_after(std::string_view text, uint32_t offset) {
  while (offset < text.size() && is_blank(text[offset])) ++offset;
  if (offset < text.size() && text[offset] != '\n') return token_at(text, offset);
  for (uint32_t begin = offset + 1; begin < text.size();) {
    const Line line = line_from(text, begin);
    if (line.is_code()) return token_at(text, line.content.begin);
    begin = line.next;
  }
  return token_at(text, static_cast<uint32_t>(text.size()));
}

Span token_before(std::string_view text, uint32_t offset) {
  Line line = line_around(text, offset);
  while (line.begin > 0 && (!line.is_code() || line.content.begin >= offset))
    line = line_around(text, line.begin - 1);
  Span last{line.content.begin, line.content.begin};
  for (Span token = token_at(text, last.begin); token.begin < std::min(offset, line.content.end);
       token = token_after(text, token.end)) {
    last = token;
  }
  return last;
}

bool holds_prose(std::string_view text, Span span) {
  const std::string_view within = text.substr(0, span.end);
  for (size_t at = within.find('\n', span.begin); at != std::string_view::npos;
       at = within.find('\n', at + 1)) {
    if (line_from(text, static_cast<uint32_t>(at) + 1).is_prose()) return true;
  }
  return false;
}

bool is_keyword(std::string_view word) {
  static constexpr auto kSorted = std::to_array<std::string_view>(
      {"above",    "act",   "and",    "between",      "bounded", "cites", "claim",    "class",     "effect",
       "else",     "end",   "exists", "forall",       "grounds", "if",    "in",       "induction", "instance",
       "is",       "lazy",  "let",    "linear",       "mutable", "not",   "or",       "otherwise", "proof",
       "punctual", "qed",   "quotes", "record",       "revised", "then",  "trusting", "trying",    "unit",
       "when",     "where", "with",   "with-timeout", "xor"});
  return word.size() > 1 && std::binary_search(kSorted.begin(), kSorted.end(), word);
}

}  // namespace codex::syntax
