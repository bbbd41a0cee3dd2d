#pragma once

#include <functional>
#include <vector>

#include "roc/sharing/object_types.h"
#include "roc/sharing/write_summary.h"

namespace codex::roc {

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
  /// Those of them that it gives to `list-set-at`.
  std::vector<check::Type> element_writes;
  /// The erased types of the tails that it takes, and may give back or hold during a write.
  std::vector<check::Type> kept_tails;
};

using SummaryOf = std::function<const WriteSummary&(DefId)>;

/// Follows each object through a definition that `follow_writes` and `adapt_calls` have seen. With
/// `gives_up`, or if the work is too much, every write counts as shared.
BodySharing analyse_body(const core::Definition& definition, const core::Program& program, ObjectTypes& types,
                         const SummaryOf& summary_of, bool gives_up);

}  // namespace codex::roc
