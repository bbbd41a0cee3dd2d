#pragma once

#include <vector>

#include "roc/refusal.h"
#include "threading/closure.h"

namespace codex::roc {

/// Refuses each difference or comparison of two heap marks that the objects between them would change. A mark
/// is followed through locals, parameters, results and fields.
std::vector<Refusal> heap_measures(const core::Program& program, const threading::Closure& closure);

}  // namespace codex::roc
