#pragma once

#include <string>
#include <vector>

#include "roc/emit/page.h"

/// Roc's compiler boxes the fields by which a type holds itself. If it first meets the type in a value such
/// as `Node(Leaf)`, it gives it two layouts and crashes. It starts from a module's constants when it computes
/// them, and from the end of `main!` otherwise, so both name such types first.
namespace codex::roc {

/// Appends those that the definition uses.
void collect_boxed_types(const core::Definition& definition, const Calling& calling,
                         std::vector<check::Type>& boxed);

/// The constant that names them.
Written write_boxed_types(const std::vector<check::Type>& boxed, const std::string& module,
                          const Calling& calling, const Names& names);

}  // namespace codex::roc
