#include "ide/matching.h"

#include <algorithm>

namespace codex::ide {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

bool same_letter(char a, char b) {
  return (is_capital(a) ? a - 'A' + 'a' : a) == (is_capital(b) ? b - 'A' + 'a' : b);
}

}  // namespace

bool is_name_byte(char byte) {
  return is_capital(byte) || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '-' ||
         byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

bool spells(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !is_name_byte(text[at - 1])) && (end == text.size() || !is_name_byte(text[end])))
      return true;
  }
  return false;
}

Match match(std::string_view name, std::string_view typed) {
  if (name.starts_with(typed)) return name.size() == typed.size() ? Match::Exact : Match::Prefix;
  size_t matched = 0;
  for (size_t at = 0; at < name.size() && matched < typed.size(); ++at) {
    const bool starts_word = at == 0 || name[at - 1] == '-' || name[at - 1] == '_' || is_capital(name[at]);
    if (same_letter(name[at], typed[matched]) && (matched > 0 || starts_word)) ++matched;
  }
  if (std::search(name.begin(), name.end(), typed.begin(), typed.end(), same_letter) != name.end())
    return Match::Inside;
  return matched == typed.size() ? Match::Scattered : Match::None;
}

}  // namespace codex::ide
