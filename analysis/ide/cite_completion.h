#pragma once

#include "ide/completion.h"

namespace codex::ide {

/// On a `cites` line: quires, then the quire's chapters, then the chapter's names. Nothing on another line.
std::optional<Completions> complete_cite(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
