#include "ide/subsequence.h"

#include <algorithm>
#include <cstdint>

namespace codex::ide {

std::vector<std::pair<size_t, size_t>> common_subsequence(std::span<const std::string_view> one,
                                                          std::span<const std::string_view> other) {
  constexpr size_t kMostPairs = 4'000'000;
  std::vector<std::pair<size_t, size_t>> pairs;
  if (one.size() * other.size() > kMostPairs) return pairs;

  // How many the two have in common from each pair on.
  std::vector<uint16_t> table((one.size() + 1) * (other.size() + 1));
  const auto from = [&](size_t row, size_t column) -> uint16_t& {
    return table[row * (other.size() + 1) + column];
  };
  for (size_t row = one.size(); row-- > 0;) {
    for (size_t column = other.size(); column-- > 0;) {
      from(row, column) = one[row] == other[column] ? static_cast<uint16_t>(from(row + 1, column + 1) + 1)
                                                    : std::max(from(row + 1, column), from(row, column + 1));
    }
  }
  for (size_t row = 0, column = 0; row < one.size() && column < other.size();) {
    if (one[row] == other[column]) {
      pairs.emplace_back(row++, column++);
    } else {
      ++(from(row + 1, column) >= from(row, column + 1) ? row : column);
    }
  }
  return pairs;
}

}  // namespace codex::ide
