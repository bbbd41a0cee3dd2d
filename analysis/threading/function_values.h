#pragma once

#include <memory>

#include "core/program.h"
#include "threading/closure.h"

namespace codex::threading {

/// The label that marks the type of a function value with a Roc effect that no written label stands for.
constexpr std::string_view kEffectLabel = "%effect";

/// The program in which the type of every function value says whether it threads the state and whether it has
/// an effect, as Roc's types must. A higher-order definition is copied for each kind that it receives.
core::Program with_function_values_typed(const core::Program& program, bool whole = false);

/// `closure`, and also the definitions that thread the state only because they call a function value that
/// does, or perform an operation whose clause does. Their chains run through the definition that is, or that
/// made, that value.
std::shared_ptr<const Closure> closure_through_values(const core::Program& program, bool whole = false);

}  // namespace codex::threading
