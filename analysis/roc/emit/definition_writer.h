#pragma once

#include "roc/emit/page.h"

namespace codex::roc {

/// The annotation and the body. It reads the callees' types, and none of their bodies.
Written write_definition(const core::Definition& definition, const Calling& calling, const Names& names);

/// `main!`, which starts the state, calls the opening and prints its result. Its refusals are the opening's.
Written write_main(const core::Definition& opening, const Calling& calling, const Names& names,
                   bool has_boxed_types = false);

}  // namespace codex::roc
