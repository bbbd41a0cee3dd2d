#pragma once

#include "core/program.h"

namespace codex::roc {

/// Roc cannot remember a result, so a `lazy` becomes a function that runs its body at each call. Where a
/// second run would show, the function keeps its first result in a record that it writes in place.
enum class Remember : uint8_t {
  Effectful,  ///< Those that may print, fail, pause or touch the state.
  All,        ///< For a program with shared writes, which any body might make or see.
};

/// The program with no `lazy` and no `force`.
core::Program with_lazies_as_functions(const core::Program& program, bool whole, Remember remember);

/// Whether it is the Lambda of a `lazy` that is not remembered. In Codex every call gives the same objects.
bool recomputes_lazy(const core::Expr& expr);

/// Whether it is the type of the record that remembers a result.
bool is_lazy_cell(const core::Program& program, check::Type type);

}  // namespace codex::roc
