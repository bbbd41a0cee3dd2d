#pragma once

#include <vector>

#include "core/program.h"

namespace codex::core {

/// The locals that `expr` reads and does not bind, in order of first use.
std::vector<LocalId> free_locals(const Expr& expr);

/// Whether any definition mentions such a builtin. `query` remembers each file's answer.
bool mentions_builtin(const Program& program, const db::Query& query, bool (*is_wanted)(Name));

}  // namespace codex::core
