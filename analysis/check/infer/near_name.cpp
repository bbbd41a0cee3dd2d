#include "check/infer/near_name.h"

#include <algorithm>

namespace codex::check {
namespace {

/// Only generated code has so many names of the same letters, and thousands of its uses may be undefined.
constexpr size_t kMostTried = 2000;

/// Whether at most `edits` insertions, deletions, replacements or swaps turn one into the other.
bool is_within(std::string_view a, std::string_view b, size_t edits) {
  const auto same =
      static_cast<size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits == 0 || a.size() > b.size() + edits || b.size() > a.size() + edits) return false;
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return is_within(a.substr(1), b.substr(1), edits - 1) || is_within(a.substr(1), b, edits - 1) ||
         is_within(a, b.substr(1), edits - 1) || (is_swap && is_within(a.substr(2), b.substr(2), edits - 1));
}

bool has_more_than(uint64_t bits, size_t count) {
  for (; count > 0; --count) bits &= bits - 1;
  return bits != 0;
}

}  // namespace

NearName::NearName(std::string_view written)
    : written_(written), limit_(std::min<size_t>(written.size() / 3, 2)) {}

void NearName::consider(std::string_view candidate) {
  while (limit_ > 0 && candidate != written_ && is_within(written_, candidate, limit_)) {
    best_ = candidate;
    --limit_;
  }
}

void NearName::consider_values(const units::Scope& scope, Fuel& fuel) {
  const uint64_t own = units::letters_of(written_);
  const std::vector<uint64_t>& letters = scope.letters();
  for (size_t at = 0, tried = 0; at < letters.size() && limit_ > 0 && tried < kMostTried; ++at) {
    fuel.spend();
    // One edit adds at most one letter, and drops at most one.
    if (has_more_than(letters[at] & ~own, limit_) || has_more_than(own & ~letters[at], limit_)) continue;
    ++tried;
    if (const units::Symbol& symbol = scope.symbols()[at]; symbol.is_value()) consider(symbol.name.text());
  }
}

}  // namespace codex::check
