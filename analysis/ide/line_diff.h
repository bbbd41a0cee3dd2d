#pragma once

#include <string>
#include <string_view>

namespace codex::ide {

/// Every line of both texts, after ` `, `-` or `+` as in a unified diff. A line that has only moved sideways
/// is no difference.
std::string line_diff(std::string_view before, std::string_view after);

}  // namespace codex::ide
