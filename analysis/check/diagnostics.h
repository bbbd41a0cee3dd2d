#pragma once

#include "base/diagnostic.h"
#include "units/unit.h"

namespace codex::check {

/// Everything wrong with one file of the unit, from syntax to proofs, in source order.
Diagnostics file_diagnostics(const units::Unit& unit, FileId file);

/// The same for every file, in unit order.
Diagnostics unit_diagnostics(const units::Unit& unit);

}  // namespace codex::check
