#include "syntax/invisible.h"

#include <utf8.h>

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "syntax/lines.h"

namespace codex::syntax {
namespace {

bool is_invisible(char32_t code) {
  return code < ' ' || (code >= 0x7F && code <= 0xA0) || code == 0xAD || (code >= 0x2000 && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x206F) || code == 0x3000 ||
         code == 0xFEFF;
}

bool is_plain(char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; }

}  // namespace

std::optional<Diagnostic> invisible_character(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::nullopt;
  for (uint32_t begin = 0; begin < text.size();) {
    const Line line = line_from(text, begin);
    for (uint32_t at = begin; line.is_code() && at < line.content.end;) {
      if (text[at] == '"' || text[at] == '\'') {
        at = token_at(text, at).end;
        continue;
      }
      auto next = text.begin() + at;
      const char32_t code = utf8::unchecked::next(next);
      const Site site{.span = {at, static_cast<uint32_t>(next - text.begin())}};
      at = site.span.end;
      if (!is_invisible(code)) continue;
      return Diagnostic{Code::ExpectedTokenKind,
                        site,
                        code == '\t' ? "Codex has no tab character; write spaces"
                                     : fmt::format("The invisible character U+{:04X} is no space in Codex",
                                                   static_cast<uint32_t>(code)),
                        {},
                        {{"Write a space", {{site, " "}}}}};
    }
    begin = line.next;
  }
  return std::nullopt;
}

}  // namespace codex::syntax
