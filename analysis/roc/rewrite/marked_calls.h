#pragma once

#include <functional>

#include "core/build.h"
#include "threading/flow.h"

namespace codex::roc {

/// Prepares a program for a rewrite that changes how some functions are called. The functions that `rules`
/// say need something get `marker` in their types' rows. Every named function is then given all its
/// arguments, and a call or lambda ends at each marked arrow, so the rewrite can tell everything from an
/// expression's type.
core::Program with_calls_marked(const core::Program& program, bool whole, const threading::NeedRules& rules,
                                Name marker);

bool has_marker(const check::Row& row, Name marker);
/// Anywhere in the type.
bool holds_marker(check::Type type, Name marker);

/// Without the marker in its own row.
check::Type without_marker(check::Type type, Name marker);

/// Whether running this Call, Lambda body or constant Global is what the marker marks.
bool is_marked(const core::Program& program, const core::Expr& expr, Name marker);
bool is_marked(const core::Definition& definition, Name marker);

/// Whether it spawns a marked function, which the runtime and not the program would call.
bool escapes_to_runtime(const core::Expr& expr, Name marker);

/// `type` with `change` applied to each Function and Effectful in it, innermost first.
check::Type with_arrows_changed(check::Type type, const std::function<check::Type(check::TypeData)>& change);

/// `type` with each marked function giving the generic type `wrapper` of its answer, and no longer marked.
check::Type with_answers_wrapped(check::Type type, Name marker, Name wrapper);

/// Replaces `operand` by a local that a new last step binds, unless evaluating it is free of any effect.
void hoist_operand(core::Definition& definition, core::Expr& operand, std::vector<core::Expr>& steps);

}  // namespace codex::roc
