#pragma once

#include <optional>
#include <vector>

#include "ide/finding.h"

namespace codex::cli {

/// Where its `.failing` sidecar would be.
FileId sidecar_of(FileId file);

/// For a file with a `.failing` sidecar, one error for each code listed there that `raised` lacks.
/// Nothing for a file without one.
std::optional<std::vector<ide::Finding>> unmet_expectations(const db::Snapshot& snapshot, FileId file,
                                                            const std::vector<ide::Finding>& raised);

}  // namespace codex::cli
