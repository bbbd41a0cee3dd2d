#include "check/infer/near_name.h"

#include <algorithm>

namespace codex::check {
namespace {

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

}  // namespace

NearName::NearName(std::string_view written)
    : written_(written), limit_(std::min<size_t>(written.size() / 3, 2)) {}

void NearName::consider(std::string_view candidate) {
  while (limit_ > 0 && candidate != written_ && is_within(written_, candidate, limit_)) {
    best_ = candidate;
    --limit_;
  }
}

}  // namespace codex::check
