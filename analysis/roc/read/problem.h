#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace codex::roc::read {

/// A byte of one of the files being read.
struct Place {
  uint32_t file = 0;
  uint32_t offset = 0;
};

/// Thrown by every stage of the reader.
struct Problem {
  /// The text is not Roc. Otherwise it may be, but has no faithful Codex.
  bool is_error = false;
  Place place;
  std::string message;
};

[[noreturn]] inline void reject(Place place, std::string message) {
  throw Problem{true, place, std::move(message)};
}
[[noreturn]] inline void refuse(Place place, std::string message) {
  throw Problem{false, place, std::move(message)};
}

}  // namespace codex::roc::read
