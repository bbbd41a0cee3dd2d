#include "roc/read/lexer.h"

#include <utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "base/format.h"
#include "base/fuel.h"

namespace codex::roc::read {
namespace {

using Kind = Token::Kind;

/// A longer symbol comes before its prefixes.
constexpr std::string_view kSymbols[] = {"...", "..<", "..=", "..", "->", "=>", "==", "!=", "<=", ">=",
                                         "??",  "//",  "::",  ":=", "|>", "<-", "?:", "(",  ")",  "[",
                                         "]",   "{",   "}",   ",",  ".",  ":",  "=",  "|",  "+",  "-",
                                         "*",   "/",   "%",   "<",  ">",  "!",  "?",  "&",  "^"};
constexpr std::string_view kKeywords[] = {"and",    "as",     "break", "crash", "dbg",    "else",
                                          "expect", "for",    "if",    "in",    "import", "match",
                                          "or",     "return", "var",   "where", "while"};

bool is_digit(char unit) { return unit >= '0' && unit <= '9'; }
bool is_upper(char unit) { return unit >= 'A' && unit <= 'Z'; }
bool starts_word(char unit) {
  return is_upper(unit) || (unit >= 'a' && unit <= 'z') || unit == '_' || unit == '$';
}
bool is_blank(char unit) { return unit == ' ' || unit == '\t' || unit == '\n' || unit == '\r'; }

class Lexer {
 public:
  Lexer(std::string_view text, uint32_t file) : text_(text), file_(file) {}

  std::vector<Token> run() {
    while (true) {
      throw_if_cancelled();
      const size_t before = at_;
      skip_blanks();
      Token token{Kind::End, {}, here(), at_ != before};
      if (at_ < text_.size()) scan(token);
      token.before_space = is_blank(peek()) || peek() == '#';
      tokens_.push_back(std::move(token));
      if (tokens_.back().kind == Kind::Symbol) pair_brackets();
      if (tokens_.back().kind == Kind::End) break;
    }
    if (!open_.empty()) {
      const Token& opener = tokens_[open_.back()];
      reject(opener.place, fmt::format("the file ends before this `{}` is closed", opener.text));
    }
    return std::move(tokens_);
  }

 private:
  Place here() const { return {file_, static_cast<uint32_t>(at_)}; }
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool at_line_end() const { return at_ >= text_.size() || peek() == '\n'; }
  void skip_line() { at_ = std::min(text_.find('\n', at_), text_.size()); }

  void skip_blanks() {
    while (is_blank(peek()) || peek() == '#') peek() == '#' ? skip_line() : static_cast<void>(++at_);
  }

  void scan(Token& token) {
    if (starts_word(peek())) return word(token);
    if (is_digit(peek())) return number(token);
    if (peek() == '"' || peek() == '\'') return quoted(token);
    if (peek() == '\\' && peek(1) == '\\') {
      for (; peek() == '\\' && peek(1) == '\\'; skip_blanks()) skip_line();
      // The blanks after it belong before the next token.
      if (is_blank(text_[at_ - 1])) --at_;
      token.kind = Kind::OtherString;
      token.text = "a multi-line string";
      return;
    }
    for (const std::string_view symbol : kSymbols) {
      if (!text_.substr(at_).starts_with(symbol)) continue;
      token.kind = Kind::Symbol;
      token.text = symbol;
      at_ += symbol.size();
      return;
    }
    reject(here(), "this character is not Roc outside a string or a comment");
  }

  void word(Token& token) {
    const size_t start = at_;
    while (starts_word(peek()) || is_digit(peek())) ++at_;
    if (peek() == '!' && peek(1) != '=') ++at_;
    token.text = text_.substr(start, at_ - start);
    token.kind = is_upper(token.text[0]) ? Kind::Upper : Kind::Lower;
    if (std::find(std::begin(kKeywords), std::end(kKeywords), token.text) != std::end(kKeywords)) {
      token.kind = Kind::Symbol;
    }
  }

  void number(Token& token) {
    token.kind = Kind::Number;
    const bool is_index =
        !tokens_.empty() && tokens_.back().kind == Kind::Symbol && tokens_.back().text == ".";
    const bool is_hex = peek() == '0' && peek(1) == 'x';
    for (;; ++at_) {
      const bool is_point = peek() == '.' && !is_index && is_digit(peek(1));
      const bool is_sign = (peek() == '-' || peek() == '+') && !is_hex && (token.text.back() | ' ') == 'e';
      if (!starts_word(peek()) && !is_digit(peek()) && !is_point && !is_sign) return;
      if (peek() != '_') token.text += peek();
    }
  }

  void quoted(Token& token) {
    const char quote = text_[at_++];
    bool interpolates = false;
    while (peek() != quote) {
      if (at_line_end()) reject(token.place, "the line ends before this quote is closed");
      if (peek() == '\\') {
        escape(token.text);
      } else if (quote == '"' && peek() == '$' && peek(1) == '{') {
        interpolates = true;
        skip_interpolation();
      } else {
        token.text += text_[at_++];
      }
    }
    ++at_;
    token.kind = interpolates || quote == '\'' ? Kind::OtherString : Kind::String;
    if (token.kind == Kind::OtherString)
      token.text = interpolates ? "string interpolation" : "a character literal";
  }

  /// Braces and quotes nest inside it.
  void skip_interpolation() {
    const Place start = here();
    std::string open;
    do {
      if (at_ >= text_.size()) reject(start, "the file ends before this `${` is closed");
      const char unit = text_[at_++];
      const bool in_string = !open.empty() && open.back() == '"';
      if (unit == '\\') {
        ++at_;
      } else if (unit == '$' && peek() == '{') {
        open += text_[at_++];
      } else if (unit == (in_string ? '"' : '}')) {
        open.pop_back();
      } else if (!in_string && (unit == '"' || unit == '{')) {
        open += unit;
      }
    } while (!open.empty());
  }

  void escape(std::string& text) {
    constexpr std::string_view kWritten = "nrt\\\"'$";
    constexpr std::string_view kMeant = "\n\r\t\\\"'$";
    if (const size_t index = kWritten.find(peek(1)); index != std::string_view::npos) {
      text += kMeant[index];
      at_ += 2;
      return;
    }
    if (peek(1) == 'u' && peek(2) == '(') {
      uint32_t point = 0;
      const auto [end, error] =
          std::from_chars(text_.data() + at_ + 3, text_.data() + text_.size(), point, 16);
      const auto length = static_cast<size_t>(end - text_.data()) - at_;
      if (error == std::errc{} && peek(length) == ')' && point <= 0x10FFFF && point >> 11 != 0x1B) {
        utf8::unchecked::append(point, std::back_inserter(text));
        at_ += length + 1;
        return;
      }
    }
    reject(here(), "Roc has no such escape");
  }

  void pair_brackets() {
    constexpr std::string_view kOpeners = "([{";
    const Token& token = tokens_.back();
    if (kOpeners.find(token.text[0]) != std::string_view::npos) open_.push_back(tokens_.size() - 1);
    const size_t kind = std::string_view(")]}").find(token.text[0]);
    if (kind == std::string_view::npos) return;
    if (open_.empty() || tokens_[open_.back()].text[0] != kOpeners[kind]) {
      reject(token.place, fmt::format("this `{}` closes no `{}`", token.text, kOpeners[kind]));
    }
    tokens_[open_.back()].closer = tokens_.size() - 1;
    open_.pop_back();
  }

  std::string_view text_;
  uint32_t file_;
  size_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<size_t> open_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, uint32_t file) { return Lexer(text, file).run(); }

}  // namespace codex::roc::read
