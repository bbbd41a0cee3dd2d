#pragma once

#include "core/program.h"
#include "units/unit.h"

namespace codex::core {

/// The unit's program, valid while its database lives. `open_file` gives the roots of a unit that has no
/// opening. Each item is lowered by the query `lower`, when its checked body has changed.
Program program(const units::Unit& unit, FileId open_file);

}  // namespace codex::core
