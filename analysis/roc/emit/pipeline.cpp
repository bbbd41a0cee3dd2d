#include "roc/emit/pipeline.h"

#include "roc/rewrite/attempts.h"
#include "roc/rewrite/generic_methods.h"
#include "roc/rewrite/handlers.h"
#include "roc/rewrite/loops.h"
#include "roc/rewrite/processes.h"
#include "threading/function_values.h"
#include "threading/system_rules.h"

namespace codex::roc {

core::Program with_control_passed(const core::Program& program, bool whole, Remember remember) {
  const core::Program direct = with_lazies_as_functions(
      threading::with_system_rules(with_generic_methods_split(program), whole), whole, remember);
  // Clauses become functions first, so that a `fail` in one is seen where its operation is performed.
  // Processes come last, so that one that goes on after a pause has its own handlers and `trying`s.
  return with_processes_scheduled(with_failures_returned(with_handlers_passed(direct, whole), whole), whole);
}

Writes writes_of(const core::Program& program, bool whole) {
  Writes writes(with_control_passed(program, whole), whole);
  if (!writes.is_any_shared() || !program.holds(core::Kind::Lazy)) return writes;
  return {with_control_passed(program, whole, Remember::All), whole};
}

// Function values are typed last, since every other rewrite may make some, or add doors.

core::Program ready_to_judge(const core::Program& passed, bool whole) {
  return threading::with_function_values_typed(passed, whole);
}

core::Program ready_to_write(const Writes& writes, bool whole) {
  return threading::with_function_values_typed(with_loops(writes.with_store()), whole);
}

}  // namespace codex::roc
