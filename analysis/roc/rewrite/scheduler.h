#pragma once

#include <string_view>
#include <vector>

#include "core/build.h"

/// Scheduler.codex, which a rewrite adds to the programs that need it.
namespace codex::roc::scheduler {

/// False if the program has a type or constructor of the same name as one of the scheduler's.
bool add_to(core::Program& program);

const core::Definition& definition(std::string_view name);
/// For a definition that is not generic. With no arguments it is a mention.
core::Expr call(const core::Builder& build, std::string_view name, std::vector<core::Expr> arguments = {});

}  // namespace codex::roc::scheduler
