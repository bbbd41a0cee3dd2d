#pragma once

#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

/// What stands between a unit and its Roc.
struct UnitStatus {
  size_t errors = 0;
  size_t blocking = 0;
};

UnitStatus unit_status(const UnitView& view);

struct RankedRefusal {
  roc::Refusal refusal;
  /// The reached definitions that need the refused one, itself included.
  size_t blocked = 0;
};

/// The unit's refusals, those that block the most first, and otherwise in unit order.
std::vector<RankedRefusal> ranked_refusals(const UnitView& view);

}  // namespace codex::ide
