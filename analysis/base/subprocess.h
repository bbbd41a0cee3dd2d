#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace codex {

/// A new folder under the system's temporary one, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// The absolute path of a program that is named by a path, or by a name on the PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

struct Finished {
  /// None if it was stopped for running too long or printing too much. Above 128 if a signal ended it.
  std::optional<int> status;
  std::string output;
  std::string errors;
};

/// Runs a program in `folder` with no input. Throws Cancelled, or std::system_error if it cannot start.
Finished run_program(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                     const ScratchFolder& folder, std::chrono::seconds limit);

}  // namespace codex
