#pragma once

#include <fmt/core.h>

#include "base/ids.h"

/// Lets `fmt::format("{}", name)` take a Name. It accepts no format specification.
template <>
struct fmt::formatter<codex::Name> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(codex::Name name, format_context& context) {
    // Not `format_to`: fmt 9's library lacks the symbol that it needs under clang.
    auto out = context.out();
    for (const char letter : name.text()) *out++ = letter;
    return out;
  }
};
