#pragma once

#include <string>

#include "ide/unit_view.h"

namespace codex::cli {

/// The Codex that a .roc file and its siblings come back as. Throws a Failure that says where they do not.
ide::UnitView load_roc(const std::string& path);

}  // namespace codex::cli
