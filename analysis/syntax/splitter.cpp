#include "syntax/splitter.h"

#include <algorithm>
#include <initializer_list>

#include "syntax/lines.h"

namespace codex::syntax {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// What a line would be if it started an item.
enum class Shape : uint8_t { Other, Header, Declaration, Signature, Equation };

struct Head {
  Shape shape = Shape::Other;
  std::string_view first;  ///< Its first token.
  std::string_view name;   ///< The first after any annotations.
  std::string_view rest;   ///< What follows the `:` or `=`.
};

/// Reads one line's tokens in turn.
class Tokens {
 public:
  explicit Tokens(std::string_view line) : line_(line) {}

  std::string_view take() {
    const Span token = token_after(line_, at_);
    at_ = token.end;
    return slice(line_, token);
  }
  std::string_view rest() const { return line_.substr(at_); }

 private:
  std::string_view line_;
  uint32_t at_ = 0;
};

bool is_word(std::string_view token) { return !token.empty() && is_letter(token[0]); }
bool is_number(std::string_view token) { return !token.empty() && is_digit(token[0]); }
bool is_colon(std::string_view token) { return token.starts_with(':') && !token.starts_with("::"); }
bool is_equals(std::string_view token) {
  return token.starts_with('=') && !token.starts_with("==") && !token.starts_with("=>");
}

Head head_of(std::string_view line) {
  Tokens tokens(line);
  Head head;
  head.name = head.first = tokens.take();
  std::string_view token = tokens.take();
  if ((is_among(head.first, {"Chapter", "Section"}) && is_colon(token)) ||
      (head.first == "Page" && is_number(token))) {
    head.shape = Shape::Header;
    return head;
  }
  if (!is_word(head.first) && !(is_number(head.first) && is_word(token))) return head;
  if (!is_colon(token) && !is_equals(token)) {
    if (is_among(head.first,
                 {"cites", "quotes", "trusting", "grounds", "effect", "class", "instance", "mutable"})) {
      head.shape = Shape::Declaration;
      return head;
    }
    while (is_among(head.name, {"punctual", "bounded", "claim", "proof"})) {
      if (head.name == "bounded" || is_number(token)) token = tokens.take();
      head.name = token;
      token = tokens.take();
    }
    if (is_keyword(head.name)) return head;
  }
  if (is_colon(token)) {
    head.shape = Shape::Signature;
  } else {
    while (is_word(token) || token == "(" || token == ")") token = tokens.take();
    if (is_equals(token)) head.shape = Shape::Equation;
  }
  head.rest = tokens.rest();
  return head;
}

bool holds_equals(std::string_view line) {
  Tokens tokens(line);
  for (std::string_view token = tokens.take(); !token.empty(); token = tokens.take()) {
    if (is_equals(token)) return true;
  }
  return false;
}

/// Grows one item, line by line.
class Extent {
 public:
  Extent(std::string_view text, const Line& first, const Head& head)
      : text_(text),
        head_(head),
        indent_(first.indent),
        span_{first.begin, first.content.end},
        read_(first.begin) {
    declares_ = head.shape == Shape::Declaration || is_number(head.first) ||
                (head.shape == Shape::Equation && is_capital(head.first[0]));
    awaits_equation_ = head.shape == Shape::Signature && !holds_equals(head.rest);
  }

  Span grow(uint32_t from) {
    for (uint32_t begin = from; begin < text_.size();) {
      const Line line = line_from(text_, begin);
      begin = line.next;
      if (!line.is_code()) {
        after_break_ = true;
        after_prose_ |= line.is_prose();
        continue;
      }
      const std::string_view content = slice(text_, line.content);
      if (!(line.indent > kItemIndent ? takes_indented(content) : takes_outdented(content, line.indent)))
        break;
      span_.end = line.content.end;
      after_break_ = after_prose_ = false;
      awaits_equation_ = awaits_equation_ && !holds_equals(content);
      if (content == "qed") break;
    }
    return span_;
  }

 private:
  // What is indented under a declaration may be prose; under a definition it is always code.
  bool takes_indented(std::string_view line) {
    if (!declares_) return true;
    const Head head = head_of(line);
    if (head.first == "cites" && head.shape == Shape::Declaration) return false;
    return !after_prose_ || head.first == "|" || head.first == "deriving" || is_member(head) || is_open() ||
           (head_.first == "instance" && is_keyword(head.first));
  }

  bool takes_outdented(std::string_view line, uint32_t indent) {
    if (line.starts_with(kQuotedWorks)) return false;
    const Head head = head_of(line);
    if (head.shape == Shape::Header || head.shape == Shape::Declaration) return false;
    if (awaits_equation_ && head.shape != Shape::Signature) {
      if (head.name == head_.name) return true;
      if (!after_break_ && (head.shape == Shape::Other || !is_capital(head.first[0]))) return true;
    }
    if (is_member(head) && (!after_break_ || indent > indent_)) return true;
    if (head.shape != Shape::Other) {
      const char last = text_[span_.end - 1];
      return !after_break_ && (last == '{' || last == ',') && is_open();
    }
    if (is_among(head.first, {"in", "then", "else", "is", "end", "qed", "deriving", "}", ")", "]", "|"}))
      return true;
    if (is_word(head.first) && !is_among(head.first, {"and", "or", "xor"})) return is_open();
    return !after_prose_ || is_open();
  }

  bool is_member(const Head& head) const {
    if (head.first != head.name || !is_word(head.first)) return false;
    if (head_.first == "effect" || head_.first == "class") return head.shape == Shape::Signature;
    if (head.shape != Shape::Equation) return false;
    if (!is_capital(head.first[0])) return head_.first == "instance";
    Tokens tokens(head_.rest);
    return tokens.take() == "unit" && tokens.take() == "family" && is_number(Tokens(head.rest).take());
  }

  /// Whether the item so far plainly needs more.
  bool is_open() {
    const std::string_view so_far = text_.substr(0, span_.end);
    for (Span token = token_after(so_far, read_); token.size() > 0; token = token_after(so_far, token.end)) {
      const std::string_view spelling = slice(so_far, token);
      if (last_ != ".") {
        if (is_among(spelling, {"(", "[", "{", "act", "trying"})) ++unclosed_;
        if (is_among(spelling, {")", "]", "}", "end"})) --unclosed_;
      }
      if (is_equals(spelling) || is_colon(spelling))
        unclosed_ += last_ == "end" ? 1 : last_ == "act" ? -1 : 0;
      last_ = spelling;
    }
    read_ = span_.end;
    return unclosed_ > 0 || std::string_view("=>&+-*/|,:<").find(last_.back()) != std::string_view::npos ||
           is_among(last_, {"in", "then", "else", "if", "let", "and", "or"});
  }

  std::string_view text_;
  Head head_;
  uint32_t indent_;
  Span span_;
  bool declares_ = false;
  bool awaits_equation_ = false;
  bool after_break_ = false;
  bool after_prose_ = false;

  uint32_t read_;
  int unclosed_ = 0;
  std::string_view last_;
};

}  // namespace

std::optional<Span> Splitter::next() {
  bool after_prose = false;
  while (at_ < text_.size()) {
    const Line line = line_from(text_, at_);
    const std::string_view content = slice(text_, line.content);
    at_ = line.next;
    after_prose |= line.is_prose();
    if (!line.is_code() || content == "qed" || content == "end") continue;
    if (content == kQuotedWorks) {
      at_ = static_cast<uint32_t>(text_.size());
      quoted_works_ = {line.begin, at_};
      break;
    }
    const Head head = head_of(content);
    // Cobblestone passes over other indented lines between items, and over a claim that states no type.
    if (line.indent > kItemIndent && (head.first != "cites" || after_prose)) continue;
    if (head.first == "claim" && head.shape != Shape::Signature) continue;
    if (after_prose && head.shape == Shape::Other && !is_word(head.first)) {
      indented_prose_.push_back(line.content);
      continue;
    }
    const Span span = head.shape == Shape::Header ? Span{line.begin, line.content.end}
                                                  : Extent(text_, line, head).grow(line.next);
    at_ = line_from(text_, span.end).next;
    return span;
  }
  return std::nullopt;
}

}  // namespace codex::syntax
