#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostic.h"

namespace codex::syntax {

/// The first character of the code that a reader would take for a space, or for nothing. Prose and literals
/// may hold any.
std::optional<Diagnostic> invisible_character(std::string_view text);

}  // namespace codex::syntax
