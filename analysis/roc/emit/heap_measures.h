#pragma once

#include "roc/emit/page.h"

namespace codex::roc {

/// Refuses each difference or comparison of two heap marks whose answer may count more than raw memory.
void refuse_heap_measures(Page& page, const core::Definition& definition);

}  // namespace codex::roc
