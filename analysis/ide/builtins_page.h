#pragma once

#include "base/span.h"

namespace codex::ide {

/// The name's place on a read-only page of every builtin, which is made from their table.
Location place_among_builtins(Name name, bool is_type);

}  // namespace codex::ide
