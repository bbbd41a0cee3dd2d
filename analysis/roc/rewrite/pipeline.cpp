#include "roc/rewrite/pipeline.h"

#include "roc/rewrite/attempts.h"
#include "roc/rewrite/handlers.h"
#include "roc/rewrite/processes.h"
#include "roc/rewrite/tasks.h"
#include "threading/function_values.h"

namespace codex::roc {

core::Program rewritten(const core::Program& program, bool whole) {
  core::Program result = with_processes_scheduled(with_tasks_run(program), whole);
  // Clauses become functions first, so that a `fail` in one is seen where its operation is performed.
  result = with_handlers_passed(result, whole);
  result = with_failures_returned(result, whole);
  // Last, since every rewrite above may make function values or add doors.
  return threading::with_function_values_typed(result, whole);
}

}  // namespace codex::roc
