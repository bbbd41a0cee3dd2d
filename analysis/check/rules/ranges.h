#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <unordered_map>

#include "check/rules/inspection.h"

namespace codex::check::rules {

/// The integers from `low` to `high`; by default, all of them.
struct Range {
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();

  static Range of(Type integer) {
    return integer.is(TypeKind::Integer) ? Range{integer->low, integer->high} : Range{};
  }

  bool empty() const { return low > high; }
  bool is_everything() const { return *this == Range{}; }
  bool contains(Range other) const { return low <= other.low && other.high <= high; }
  Range meet(Range other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  Range join(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  bool operator==(const Range&) const = default;
};

/// The bounds in the type that Cobblestone gives an expression, or nothing if it would not know the type.
/// They are no promise about the value: `byte + 1` still counts as a byte, and is checked when it is stored.
std::optional<Range> nominal_range(const Inspection& inspection, Node expression);

/// Proves what values an expression can have. It looks outwards from each name for the `let` that binds it
/// and the `if`s that guard it, so a definition with nothing to prove costs nothing. It proves no more than
/// Cobblestone does: a guard is one comparison.
class RangeProver {
 public:
  explicit RangeProver(Inspection& inspection) : inspection_(inspection) {}

  Range range_of(Node expression);

 private:
  struct Guard {
    Node place;  ///< A local, or a field of a name.
    Op op = Op::None;
    Node bound;
  };

  Range compute(Node expression);
  Range of_name(Node name);
  Range of_call(const Call& call);
  Range of_choice(Node choice);
  Range guarded(Node place, Range range);
  std::optional<Guard> guard_of(Node condition) const;
  Range implied_by(const Guard& guard, bool holds);
  bool same_place(Node a, Node b) const;

  Inspection& inspection_;
  std::unordered_map<syntax::NodeId, Range> known_;
};

}  // namespace codex::check::rules
