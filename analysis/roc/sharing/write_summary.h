#pragma once

#include <vector>

#include "base/fingerprint.h"
#include "check/type.h"
#include "roc/sharing/holdings.h"

namespace codex::roc {

/// What a caller must know of a definition, which takes it that no two of its arguments' objects are the
/// same.
struct WriteSummary {
  /// Roots from here up are made by the definition, and those below are its parameters.
  static constexpr uint64_t kFirstMade = uint64_t{1} << 32;

  struct Write {
    uint64_t parameter = 0;
    Path path;
    Path::Step member = 0;
    /// Erased.
    check::Type type;

    bool operator==(const Write&) const = default;
  };

  std::vector<Write> writes;
  Holdings result;
  /// It may write some object, be it no argument's.
  bool may_write = false;

  bool operator==(const WriteSummary&) const = default;
  /// Names each made root after its first place in `value`, so that a recursion reaches a fixed point.
  void set_result(Holdings value);
  /// Makes it speak for `other` too.
  void widen(const WriteSummary& other);
  Fingerprint fingerprint() const;
};

}  // namespace codex::roc
