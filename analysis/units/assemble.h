#pragma once

#include <memory>

#include "units/recipe.h"
#include "units/unit.h"

namespace codex::units {

/// The unit of a recipe. `subject` is its root if no listed file declares `opening`.
std::shared_ptr<Unit> assemble(const db::Snapshot& snapshot, const Recipe& recipe, FileId subject);

}  // namespace codex::units
