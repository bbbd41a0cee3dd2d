#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

struct RoundTripText {
  /// Empty if it does not come back.
  std::string codex;
  /// Sentences on what the trip loses, or why it fails.
  std::vector<std::string> remarks;
};

RoundTripText round_trip_text(const UnitView& view, const core::Definition& definition);

}  // namespace codex::ide
