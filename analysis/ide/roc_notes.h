#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

/// Sentences on how the definition's Roc differs from its Codex, and why: its function values, handlers,
/// failures, loops and writes.
std::vector<std::string> roc_notes(const UnitView& view, const core::Definition& source,
                                   const roc::EmittedDefinition& emitted);

}  // namespace codex::ide
