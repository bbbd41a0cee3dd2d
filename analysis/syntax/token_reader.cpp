#include "syntax/token_reader.h"

#include <utf8.h>

#include <algorithm>

namespace codex::syntax {

TokenReader::TokenReader(const TSLanguage& language, std::string_view text)
    : TSLexer{},
      language_(language),
      text_(text),
      scanner_(language.external_scanner.create(), language.external_scanner.destroy) {
  advance = [](TSLexer* lexer, bool skip) {
    auto& self = *static_cast<TokenReader*>(lexer);
    self.at_ = self.after_lookahead_;
    if (skip) self.token_begin_ = self.at_;
    self.look();
  };
  mark_end = [](TSLexer* lexer) {
    auto& self = *static_cast<TokenReader*>(lexer);
    self.token_end_ = self.at_;
  };
  get_column = [](TSLexer* lexer) { return static_cast<TokenReader*>(lexer)->column(); };
  eof = [](const TSLexer* lexer) {
    const auto& self = *static_cast<const TokenReader*>(lexer);
    return self.at_ == self.text_.size();
  };
}

std::optional<Token> TokenReader::read(TSStateId state) {
  // At ABI 14 the table has these shorter entries.
  const TSLexMode mode = reinterpret_cast<const TSLexMode*>(language_.lex_modes)[state];
  std::optional<Token> token = scan_layout(mode.external_lex_state);
  if (!token) {
    start_at(resume_);
    if (!language_.lex_fn(this, mode.lex_state)) return std::nullopt;
    token = {result_symbol, matched()};
  }
  resume_ = token->span.end;
  return token;
}

TSSymbol TokenReader::keyword(Span word) {
  start_at(word.begin);
  return language_.keyword_lex_fn(this, 0) && matched().end == word.end ? result_symbol : 0;
}

std::optional<Token> TokenReader::scan_layout(uint16_t valid_set) {
  if (valid_set == 0) return std::nullopt;
  const auto& external = language_.external_scanner;
  external.deserialize(scanner_.get(), saved_, saved_size_);
  start_at(resume_);
  const bool* valid = external.states + size_t{valid_set} * language_.external_token_count;
  if (!external.scan(scanner_.get(), this, valid)) return std::nullopt;
  saved_size_ = external.serialize(scanner_.get(), saved_);
  return Token{external.symbol_map[result_symbol], matched()};
}

void TokenReader::start_at(uint32_t offset) {
  at_ = token_begin_ = offset;
  token_end_.reset();
  look();
}

void TokenReader::look() {
  lookahead = at_ < text_.size() ? static_cast<unsigned char>(text_[at_]) : 0;
  after_lookahead_ = at_ < text_.size() ? at_ + 1 : at_;
  if (lookahead < 0x80) return;
  const char* next = text_.data() + at_;
  lookahead = static_cast<int32_t>(utf8::next(next, text_.data() + text_.size()));
  after_lookahead_ = static_cast<uint32_t>(next - text_.data());
}

Span TokenReader::matched() const {
  const uint32_t end = token_end_.value_or(at_);
  return {std::min(token_begin_, end), end};
}

uint32_t TokenReader::column() const {
  const std::string_view before = text_.substr(0, at_);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return static_cast<uint32_t>(utf8::distance(line.begin(), line.end()));
}

}  // namespace codex::syntax
