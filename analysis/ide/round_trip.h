#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"
#include "roc/read/read_back.h"

namespace codex::ide {

/// The unit as it comes back from its emitted modules.
roc::ReadBack read_unit_back(const UnitView& view, const std::vector<roc::Module>& modules);

/// Codex that was read back, as if it were the text of `file`.
UnitView view_of_returned(FileId file, std::string codex);

/// The definition of `returned` that has the Roc name and module that `id` has in `view`, or none.
DefId returned_definition(const UnitView& view, DefId id, const UnitView& returned);

}  // namespace codex::ide
