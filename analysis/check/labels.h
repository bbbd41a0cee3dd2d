#pragma once

#include <string_view>

#include "check/type.h"

namespace codex::check {

/// `Console` for `Console.Write`, and for `Console` itself.
std::string_view root_of(Name effect);

/// Whether the system can grant it to a program.
bool is_capability(Name effect);

/// Whether declaring or handling `declared` accounts for `performed`: it is the same, or its root.
bool covers(Name declared, Name performed);

/// Whether a function that does `inner` may be passed where one that does `outer` is wanted.
bool subsumes(const Label& outer, const Label& inner);

}  // namespace codex::check
