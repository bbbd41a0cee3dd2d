#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Cobblestone keeps its quire map and plug recipes in PowerShell scripts. These read them as data; nothing
/// runs.
namespace codex::units::powershell {

struct Token {
  enum class Kind : uint8_t { Word, String, Mark, Newline };

  Kind kind = Kind::Word;
  /// A Word (`$Name`, `-Flag`, `Command`) is in lower case; a String has no quotes.
  std::string text;
  uint32_t line = 0;

  bool is(std::string_view spelling) const { return kind != Kind::String && text == spelling; }
  bool is_string() const { return kind == Kind::String; }
};

using Tokens = std::span<const Token>;

/// Without comments.
std::vector<Token> tokenize(std::string_view script);

/// Whether `tokens` starts with these words and marks; an empty one stands for any string.
bool starts_with(Tokens tokens, std::initializer_list<std::string_view> pattern);

struct Table {
  struct Entry {
    std::string key;
    std::string value;
  };

  std::vector<Entry> entries;
  /// The line of the first thing that is no `key = value`, or of the `@{` if it is never closed.
  uint32_t bad_line = 0;

  /// The value of a key in lower case; empty if there is none.
  std::string_view operator[](std::string_view key) const;
};

/// `tokens` starts at `@{`.
Table read_table(Tokens tokens);

}  // namespace codex::units::powershell
