#pragma once

#include <string>

#include "ide/unit_view.h"

namespace codex::ide {

/// The unit's status, closure and ranked refusals as plain text, for a client with no views of its own.
std::string unit_page(const UnitView& view);

}  // namespace codex::ide
