#pragma once

#include <functional>
#include <vector>

#include "roc/sharing/holdings.h"
#include "roc/sharing/object_types.h"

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

  bool operator==(const WriteSummary&) const = default;
  /// Makes it speak for `other` too.
  void widen(const WriteSummary& other);
  Fingerprint fingerprint() const;
};

/// A write that another holder may see, so that Roc's values would not do.
struct SharedWrite {
  enum class Reason : uint8_t { ReadAgain, PassedTwice, InFunctionValue, HoldersUnknown, NotReturned };

  /// Erased, in the definition's own type variables.
  check::Type type;
  Span span;
  Reason reason = Reason::ReadAgain;
};

struct BodySharing {
  WriteSummary summary;
  /// The first of each type.
  std::vector<SharedWrite> shared;
  /// The erased types that it writes itself.
  std::vector<check::Type> written;
};

using SummaryOf = std::function<const WriteSummary&(DefId)>;

/// Follows each object through a definition that `follow_writes` and `adapt_calls` have seen. With
/// `gives_up`, or if the work is too much, every write counts as shared.
BodySharing analyse_body(const core::Definition& definition, const core::Program& program, ObjectTypes& types,
                         const SummaryOf& summary_of, bool gives_up);

}  // namespace codex::roc
