#pragma once

#include <fmt/core.h>

#include "base/ids.h"

/// Lets `fmt::format("{}", name)` take a Name. It accepts no format specification.
template <>
struct fmt::formatter<codex::Name> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(codex::Name name, format_context& context) {
    return fmt::format_to(context.out(), "{}", name.text());
  }
};
