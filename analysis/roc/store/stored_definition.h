#pragma once

#include "roc/store/plan.h"

namespace codex::roc {

/// One instance of a definition, with its shared objects as indexes and the store passed through it.
core::DefinitionPtr with_store_passed(const core::Definition& definition, const StorePlan::Instance& instance,
                                      const StorePlan& plan, const Calling& calling, StoreTypes& types);

}  // namespace codex::roc
