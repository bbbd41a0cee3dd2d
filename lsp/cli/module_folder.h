#pragma once

#include <string>
#include <vector>

#include "roc/emit/emit.h"

namespace codex::cli {

/// Makes `folder` hold these modules, and none that an earlier run left. Each file starts with a line that
/// says who wrote it, with a checksum, and no other file is changed: a replaceable module gives way to it,
/// and any other throws a Failure. A failure leaves the folder as it was.
void write_module_folder(const std::string& folder, const std::vector<roc::Module>& modules);

/// Whether `write_module_folder` wrote the file, and nobody has changed it since.
bool is_emitted(const std::string& file);

}  // namespace codex::cli
