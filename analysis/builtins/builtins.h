#pragma once

#include <span>
#include <string_view>

#include "base/ids.h"

namespace codex::builtins {

struct Builtin {
  std::string_view name;
  /// In Codex's own syntax, effects included: `Text -> [Console.Write] Nothing`.
  std::string_view type;
  std::string_view summary;
};

std::span<const Builtin> all();
const Builtin* find(Name name);

}  // namespace codex::builtins
