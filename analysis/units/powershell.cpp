#include "units/powershell.h"

#include <algorithm>

#include "units/rows.h"

namespace codex::units::powershell {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kWordEnds = " \t\n'\"#`@{}()[]=;,|&";

/// Where the comment, string, word or mark at the start of `rest` ends.
size_t length_of_next(std::string_view rest) {
  const auto past = [&](std::string_view closer, size_t from) {
    const size_t at = rest.find(closer, from);
    return at == std::string_view::npos ? rest.size() : at + closer.size();
  };
  if (rest.starts_with("<#")) return past("#>", 2);
  if (rest.starts_with("@'\n")) return past("\n'@", 2);
  if (rest.starts_with("@\"\n")) return past("\n\"@", 2);
  if (rest[0] == '#') return std::min(rest.find('\n'), rest.size());
  if (rest[0] == '`') return rest.starts_with("`\n") ? 2 : 1;
  if (rest[0] != '\'' && rest[0] != '"')
    return std::clamp<size_t>(rest.find_first_of(kWordEnds), 1, rest.size());
  // A string that is not closed stops at its line, so that the lines after it still count.
  size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0] && rest[at] != '\n')
    at += rest[0] == '"' && rest[at] == '`' ? 2 : 1;
  return at < rest.size() && rest[at] == rest[0] ? at + 1 : std::min(at, rest.size());
}

}  // namespace

std::vector<Token> tokenize(std::string_view script) {
  std::vector<Token> tokens;
  uint32_t line = 1;
  while (!script.empty()) {
    const std::string_view text = script.substr(0, length_of_next(script));
    const char first = text[0];
    if (first == '\n') {
      tokens.push_back({Kind::Newline, "\n", line});
    } else if ((first == '\'' || first == '"') && text.size() > 1 && text.back() == first) {
      tokens.push_back({Kind::String, std::string(text.substr(1, text.size() - 2)), line});
    } else if (first != ' ' && first != '\t' && first != '#' && first != '`' && !text.starts_with("<#")) {
      tokens.push_back(
          {kWordEnds.find(first) == std::string_view::npos ? Kind::Word : Kind::Mark, folded(text), line});
    }
    line += static_cast<uint32_t>(std::count(text.begin(), text.end(), '\n'));
    script.remove_prefix(text.size());
  }
  return tokens;
}

bool starts_with(Tokens tokens, std::initializer_list<std::string_view> pattern) {
  return tokens.size() >= pattern.size() && std::equal(pattern.begin(), pattern.end(), tokens.begin(),
                                                       [](std::string_view wanted, const Token& token) {
                                                         return wanted.empty() ? token.is_string()
                                                                               : token.is(wanted);
                                                       });
}

std::string_view Table::operator[](std::string_view key) const {
  for (const Entry& entry : entries) {
    if (folded(entry.key) == key) return entry.value;
  }
  return {};
}

Table read_table(Tokens tokens) {
  Table table;
  const auto is_atom = [](const Token& token) { return token.kind == Kind::Word || token.is_string(); };
  for (size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at].is("}")) return table;
    if (at + 2 < tokens.size() && is_atom(tokens[at]) && tokens[at + 1].is("=") && is_atom(tokens[at + 2])) {
      table.entries.push_back({tokens[at].text, tokens[at + 2].text});
      at += 2;
    } else if (!tokens[at].is(";") && !tokens[at].is("\n") && table.bad_line == 0) {
      table.bad_line = tokens[at].line;
    }
  }
  if (table.bad_line == 0) table.bad_line = tokens[0].line;
  return table;
}

}  // namespace codex::units::powershell
