#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "base/span.h"

namespace codex::ide {

/// The names, numbers and operators that two Codex texts share, in order: the span of each in both. Codex
/// that is read back from Roc remembers nothing of its source, so this is its source map.
std::vector<std::pair<Span, Span>> shared_words(std::string_view one, std::string_view other);

}  // namespace codex::ide
