#pragma once

#include "core/tasks.h"
#include "threading/deck_records.h"
#include "threading/file_servicers.h"
#include "threading/supervisor.h"

namespace codex::threading {

/// With what Cobblestone's runtime does unasked written out, as both the interpreter and the emitter take it.
inline core::Program with_system_rules(const core::Program& program, bool whole = false) {
  return core::with_tasks_run(
      with_deck_records_bracketed(with_supervisor(with_files_serviced(program)), whole));
}

}  // namespace codex::threading
