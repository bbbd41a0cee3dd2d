#pragma once

#include <vector>

#include "ide/finding.h"
#include "ide/unit_view.h"

namespace codex::ide {

// What an editor shows in one file, in three steps of rising cost.

std::vector<Finding> checker_findings(const units::Unit& unit, FileId file);

/// Those of the view's own file; with `rocemit_hints`, also what rocemit alone would refuse there.
void add_refusals(const UnitView& view, bool rocemit_hints, std::vector<Finding>& findings);

/// Those that block in other files, each on the `cites` line that brings its file in.
void add_cited_refusals(const UnitView& view, std::vector<Finding>& findings);

}  // namespace codex::ide
