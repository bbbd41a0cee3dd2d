#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

/// For each label of the definition's row: the calls that bring it in, and what becomes of it in Roc.
std::vector<std::string> effect_lines(const UnitView& view, const core::Definition& definition);

/// For a builtin or an operation, which has no body.
std::vector<std::string> effect_lines(check::Type type);

}  // namespace codex::ide
