#pragma once

#include <string>
#include <string_view>

namespace codex::ide {

/// `1 error`, `2 errors`.
inline std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace codex::ide
