#pragma once

#include "core/embedded_chapter.h"

/// Scheduler.codex, which a rewrite adds to the programs that need it.
namespace codex::roc::scheduler {

/// False if the program has a type or constructor of the same name as one of the scheduler's.
bool add_to(core::Program& program);

const core::EmbeddedChapter& chapter();

}  // namespace codex::roc::scheduler
