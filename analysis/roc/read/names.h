#pragma once

#include <string>
#include <string_view>

namespace codex::roc::read {

/// For a value, field or type variable: `fill_row!` is `fill-row`. It is never a keyword.
std::string codex_name(std::string_view roc_name);

}  // namespace codex::roc::read
