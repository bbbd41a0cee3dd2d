#pragma once

#include "roc/sharing/body_sharing.h"

namespace codex::roc {

/// In Cobblestone a list's tail is a view of it, and in the store a copy. This fills in what says whether
/// that could show: `may_write`, `element_writes` and `kept_tails`.
void find_tails(const core::Definition& definition, ObjectTypes& types, const SummaryOf& summary_of,
                BodySharing& found);

}  // namespace codex::roc
