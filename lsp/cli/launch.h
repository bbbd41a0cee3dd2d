#pragma once

#include <optional>

#include "ide/kernel_launch.h"
#include "lsp/cli/commands.h"

namespace codex::cli {

/// What `--kernel` and its companions ask for, if it was given. Throws a Failure if they do not fit the
/// kernel.
std::optional<ide::KernelLaunch> launch_of(const core::Program& program, const Options& options);

}  // namespace codex::cli
