#pragma once

#include <string>
#include <string_view>

namespace codex::test {

inline std::string repeated(std::string_view part, size_t times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

}  // namespace codex::test
