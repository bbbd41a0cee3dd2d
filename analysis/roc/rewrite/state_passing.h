#pragma once

#include <functional>

#include "core/build.h"

namespace codex::roc {

/// A value that calls take first and give back beside their result.
struct PassedState {
  /// Of its locals.
  Name name;
  check::Type type;
  /// Whether this Call, or the function that this Lambda makes, takes the state.
  std::function<bool(const core::Expr&)> takes_state;
  /// Whether an operand must keep its place before a later one that is hoisted.
  std::function<bool(const core::Expr&)> is_ordered;
};

/// Until `pass_state`, an argument that stands for the state as it is when the call is made: for a call that
/// only reads it.
core::Expr current_state(const core::Builder& build, check::Type type);

/// Passes the state explicitly through a definition that `adapt_calls` has seen. Nested calls that take it
/// are hoisted in evaluation order, and tail calls stay tail calls.
///
/// If `threaded`, the body gives `(state, result)`, and the state comes in a new local, which is returned.
/// Otherwise only its lambdas change. The types of the definition and of functions are left as they were.
core::LocalId pass_state(core::Definition& definition, const PassedState& state, bool threaded);

}  // namespace codex::roc
