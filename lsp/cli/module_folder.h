#pragma once

#include <string>
#include <vector>

#include "roc/emit/emit.h"

namespace codex::cli {

/// Makes `folder` hold these modules, and none that an earlier run left. No file of the user's is
/// changed: a replaceable module gives way to one, and any other throws a Failure. A failure leaves the
/// folder as it was.
void write_module_folder(const std::string& folder, const std::vector<roc::Module>& modules);

}  // namespace codex::cli
