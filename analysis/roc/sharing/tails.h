#pragma once

#include "roc/sharing/body_sharing.h"

namespace codex::roc {

/// In Cobblestone a list's tail is a view of it, and in the store it is a copy unless that could show.
/// This fills in what decides: `may_write`, `element_writes` and `kept_tails`.
void find_tails(const core::Definition& definition, ObjectTypes& types, const SummaryOf& summary_of,
                BodySharing& found);

}  // namespace codex::roc
