#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "roc/read/problem.h"

namespace codex::roc::read {

struct Token {
  enum class Kind : uint8_t {
    End,
    Lower,
    Upper,
    Number,
    String,       ///< `text` has its escapes undone.
    OtherString,  ///< One that no Codex literal stands for; `text` says what kind.
    Symbol,       ///< Keywords too.
  };

  Kind kind = Kind::End;
  std::string text;
  Place place;
  bool after_space = false;
  bool before_space = false;
  /// For an opening bracket, the index of the token that closes it.
  size_t closer = 0;
};

/// The last token is an End, and the brackets balance.
std::vector<Token> tokenize(std::string_view text, uint32_t file);

}  // namespace codex::roc::read
