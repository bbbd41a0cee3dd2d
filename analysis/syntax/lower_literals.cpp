#include <utf8.h>

#include <bit>
#include <charconv>
#include <limits>

#include "syntax/lowering.h"

namespace codex::syntax {
namespace {

bool is_closed(std::string_view quoted) {
  size_t at = 1;
  while (at < quoted.size() - 1) at += quoted[at] == '\\' ? 2 : 1;
  return at == quoted.size() - 1 && quoted.back() == quoted.front();
}

}  // namespace

NodeId Lowering::literal(Concrete node) {
  const Span span = node.span();
  switch (node.rule()) {
    case Rule::Integer:
    case Rule::Real: return number(node.rule(), span, span);
    case Rule::Text: return text_literal(span);
    case Rule::Character: return character_literal(span);
    case Rule::Boolean: return number_node(Kind::Boolean, span, source(span) == "True" ? 1 : 0);
    case Rule::NegativeNumber: {
      node.take();
      const Concrete digits = node.take();
      return digits.is_absent() ? expected(digits, "a number") : number(digits.rule(), digits.span(), span);
    }
    default: return expected(node, "a literal");
  }
}

NodeId Lowering::number_node(Kind kind, Span span, int64_t value) {
  const NodeId id = make(kind, span);
  item_.nodes[id].detail = static_cast<uint32_t>(item_.numbers.size());
  item_.numbers.push_back(value);
  return id;
}

// A number too large for its type is the checker's to report, from its spelling.
NodeId Lowering::number(Rule rule, Span digits, Span span) {
  std::string plain(source(digits));
  const bool is_hex = plain.starts_with('#');
  const bool is_negative = span != digits;
  std::erase_if(plain, [](char c) { return c == '_' || c == '#'; });
  const char* const end = plain.data() + plain.size();
  if (rule == Rule::Real) {
    double value =
        plain.find_first_not_of('0') < plain.find('.') ? std::numeric_limits<double>::infinity() : 0;
    std::from_chars(plain.data(), end, value);
    return number_node(Kind::Real, span, std::bit_cast<int64_t>(is_negative ? -value : value));
  }
  uint64_t value = 0;
  std::from_chars(plain.data(), end, value, is_hex ? 16 : 10);
  return number_node(Kind::Integer, span, static_cast<int64_t>(is_negative ? 0 - value : value));
}

std::string Lowering::unescaped(Span inside) {
  std::string text;
  text.reserve(inside.size());
  for (uint32_t at = inside.begin; at < inside.end; ++at) {
    if (text_[at] != '\\' || at + 1 == inside.end) {
      text += text_[at];
      continue;
    }
    const Span escape{at, at + 2};
    const char letter = text_[++at];
    if (letter == 't') {
      report(Code::InvalidTabEscape, escape,
             "Codex has no tab character, so `\\t` is no escape; write spaces",
             {replace("Write a space", escape, " ")});
    } else if (letter == 'r') {
      report(Code::InvalidCarriageReturnEscape, escape,
             "Codex has no carriage return, so `\\r` is no escape; end lines with `\\n`");
    }
    text += letter == 'n' ? '\n' : letter;
  }
  return text;
}

NodeId Lowering::text_literal(Span span) {
  const bool closed = is_closed(source(span));
  if (!closed) {
    span.end = std::min(span.end, line_around(text_, span.begin).content.end);
    fail(Code::UnterminatedText, span, "This text has no closing `\"` on its line");
  }
  const NodeId id = make(Kind::Text, span);
  item_.nodes[id].detail = static_cast<uint32_t>(item_.texts.size());
  item_.texts.push_back(unescaped({span.begin + 1, closed ? span.end - 1 : span.end}));
  return id;
}

NodeId Lowering::character_literal(Span span) {
  if (span.size() < 3 || !is_closed(source(span))) {
    fail(Code::UnterminatedChar, {span.begin, span.begin + 1},
         "Expected one character and a closing `'`; a text goes in double quotes");
    return make(Kind::Error, span);
  }
  const std::string character = unescaped({span.begin + 1, span.end - 1});
  return number_node(Kind::Char, span, utf8::unchecked::peek_next(character.begin()));
}

}  // namespace codex::syntax
