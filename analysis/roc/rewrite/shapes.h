#pragma once

#include <vector>

#include "core/build.h"

/// The few shapes that rewrites build beyond core::Builder's.
namespace codex::roc {

check::Type pair_type(check::Type first, check::Type second);
core::Expr pair(const core::Builder& build, core::Expr first, core::Expr second);
core::Expr pair_pattern(const core::Builder& build, core::Expr first, core::Expr second);

/// A Call of exactly this callee, even if it is a call itself or there are no arguments.
core::Expr exact_call(const core::Builder& build, check::Type result, core::Expr callee,
                      std::vector<core::Expr> arguments);
core::Expr builtin_call(const core::Builder& build, check::Type result, std::string_view name,
                        std::vector<core::Expr> arguments);
bool calls_builtin(const core::Expr& expr, std::string_view name);

/// A Global, Builtin, Constructor or Operation. Any other callee is a function value.
inline bool is_named(const core::Expr& expr) {
  return expr.kind >= core::Kind::Global && expr.kind <= core::Kind::Operation;
}

/// A literal or a local: evaluating it again, or later, changes nothing.
bool is_atom(const core::Expr& expr);
/// `value` if it is an atom; otherwise a new temporary, whose Let is appended to `steps`.
core::Expr held(core::Definition& definition, core::Expr value, std::vector<core::Expr>& steps);
/// `steps`, then `result`, with no Block at the end of a Block.
core::Expr sequence(std::vector<core::Expr> steps, core::Expr result);

/// Renumbers the locals so that `local` is a new first parameter. The type is left to the caller.
void make_first_parameter(core::Definition& definition, core::LocalId local);

}  // namespace codex::roc
