#pragma once

#include <tree_sitter/parser.h>

#include <memory>
#include <optional>
#include <string_view>

#include "base/span.h"

namespace codex::syntax {

struct Token {
  TSSymbol symbol = 0;
  Span span;
};

/// Runs the grammar's scanner and generated lexers over one text.
class TokenReader : private TSLexer {
 public:
  TokenReader(const TSLanguage& language, std::string_view text);

  /// The next token, of those that the parser's state allows. Nothing if none matches.
  std::optional<Token> read(TSStateId state);
  /// The keyword that a word spells, or 0.
  TSSymbol keyword(Span word);

 private:
  std::optional<Token> scan_layout(uint16_t valid_set);
  void start_at(uint32_t offset);
  void look();
  Span matched() const;
  uint32_t column() const;

  const TSLanguage& language_;
  std::string_view text_;
  /// Where the last token ended.
  uint32_t resume_ = 0;
  uint32_t at_ = 0;
  uint32_t after_lookahead_ = 0;
  uint32_t token_begin_ = 0;
  std::optional<uint32_t> token_end_;

  std::unique_ptr<void, void (*)(void*)> scanner_;
  /// The scanner as its last token left it, since a scan that fails may still change it.
  char saved_[TREE_SITTER_SERIALIZATION_BUFFER_SIZE];
  unsigned saved_size_ = 0;
};

}  // namespace codex::syntax
