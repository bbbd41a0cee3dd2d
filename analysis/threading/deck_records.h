#pragma once

#include "core/program.h"

namespace codex::threading {

/// In Cobblestone, the `deck-record` of the chapter that also defines `init-phase-allocator` is no ordinary
/// function: its argument is evaluated on the deck. This writes that out, in the definitions that thread a
/// state, since no other can tell.
core::Program with_deck_records_bracketed(const core::Program& program, bool whole = false);

}  // namespace codex::threading
