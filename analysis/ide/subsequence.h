#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace codex::ide {

/// The indexes, in each list, of a longest common subsequence. Lists too long to compare have none.
std::vector<std::pair<size_t, size_t>> common_subsequence(std::span<const std::string_view> one,
                                                          std::span<const std::string_view> other);

}  // namespace codex::ide
