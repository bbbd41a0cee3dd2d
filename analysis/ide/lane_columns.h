#pragma once

#include <string>

#include "ide/lanes.h"

namespace codex::ide {

/// What the lanes printed, side by side, with `≠` before each line on which they differ. Empty if none
/// printed.
std::string lane_columns(const Verification& verification);

}  // namespace codex::ide
