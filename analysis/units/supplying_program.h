#pragma once

#include "units/unit.h"

namespace codex::units {

/// Of the programs that reach `file`, the first that supplies the most of the names which its own unit lacks;
/// none if no program supplies any. Asking for all of them would lose the program at every half-typed name.
FileId supplying_program(const Unit& alone, FileId file);

}  // namespace codex::units
