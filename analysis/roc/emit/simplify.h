#pragma once

#include "roc/calling.h"

namespace codex::roc {

/// A capability's operation that nothing handles runs the builtin of its name, if there is one.
void resolve_operations(core::Definition& definition);

/// After `adapt_calls`, says in plainer terms what Roc has no word for: stores into bounded fields,
/// `__narrow`, tags, and the order in which a record's fields are evaluated.
void simplify(core::Definition& definition, const Calling& calling);

}  // namespace codex::roc
