#pragma once

#include "roc/calling.h"

namespace codex::roc {

/// An operation that nothing handles runs the builtin of its name, if there is one.
void resolve_operations(core::Definition& definition);

/// After `adapt_calls`, says in plainer terms what Roc has no word for: stores into bounded fields,
/// `__narrow`, tags, and the order in which a record's fields are evaluated.
void simplify(core::Definition& definition, const Calling& calling);

/// Roc warns of a condition or a subject that it can compute while compiling, so each that might be one is
/// wrapped in the builtin `__at-run-time`.
void hide_constant_conditions(core::Definition& definition, const Calling& calling);

}  // namespace codex::roc
