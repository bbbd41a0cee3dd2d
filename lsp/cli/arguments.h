#pragma once

#include <string>
#include <vector>

#include "lsp/cli/commands.h"

namespace codex::cli {

/// Runs the command that `arguments` name. They are UTF-8, without the program's own name.
Exit run_command_line(std::vector<std::string> arguments);

}  // namespace codex::cli
