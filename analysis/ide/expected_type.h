#pragma once

#include "ide/draft.h"

namespace codex::ide {

/// The type that the place of an expression asks for; Error where it asks for none.
check::Type expected_type(const Draft& draft, syntax::Node node);

}  // namespace codex::ide
