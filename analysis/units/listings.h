#pragma once

#include <memory>
#include <vector>

#include "units/recipe.h"

namespace codex::units {

using RecipePointer = std::shared_ptr<const Recipe>;

/// The listed units that hold the file, best first: the project's, the compiler's, then those of plugs.
std::vector<RecipePointer> recipes_holding(const db::Snapshot& snapshot, FileId file);

}  // namespace codex::units
