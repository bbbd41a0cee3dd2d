#pragma once

#include "core/program.h"

namespace codex::roc {

/// A record's field cannot be generic in Roc. So a dictionary whose method has variables of its own gets a
/// field for each type that the method is taken out at. Where such a type is still generic, the dictionary
/// stays as it is, and is refused.
core::Program with_generic_methods_split(const core::Program& program);

}  // namespace codex::roc
