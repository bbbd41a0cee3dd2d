#pragma once

#include <optional>

#include "core/program.h"

namespace codex::roc {

/// After `follow_writes`: whether it is a FieldStore, or the Call of a builtin that writes a list in place.
bool is_write(const core::Expr& expr);
/// Of such a write.
const core::Expr& written_operand(const core::Expr& write);
/// The local that `value` is, or whose object it writes and gives.
std::optional<core::LocalId> local_given(const core::Expr& value);
/// Whether the definition may hold one.
bool mentions_write(const core::Definition& definition);

/// A write gives back the object that it wrote. So after one that is a step of a Block, this has the rest of
/// the Block read the result instead of the local, or any other name for it. That keeps Codex's meaning, and
/// lets Roc's values have it too. It also records, on each push, whether it copies.
void follow_writes(core::Definition& definition);

}  // namespace codex::roc
