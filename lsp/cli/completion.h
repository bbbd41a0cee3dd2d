#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace codex::cli {

struct CommandWords {
  std::string name;
  std::string summary;
  std::vector<std::string> flags = {};  ///< Without their dashes.
};

/// `shell` is bash, zsh or fish.
std::string completion_script(std::string_view shell, const CommandWords& program,
                              const std::vector<CommandWords>& commands);

}  // namespace codex::cli
