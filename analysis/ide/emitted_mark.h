#pragma once

#include <string>
#include <string_view>

#include "roc/read/read_back.h"

/// How a file that `emit --out` wrote is told from one of the user's.
namespace codex::ide {

/// The module's text under a line that says who wrote it, with a checksum.
std::string with_emitted_mark(std::string_view module);

/// Whether it has that line, and nobody has changed what follows.
bool is_as_emitted(const SourceText& file);

/// `files`, in which those that are as emitted count as missing.
roc::SiblingReader written_by_user(roc::SiblingReader files);

}  // namespace codex::ide
