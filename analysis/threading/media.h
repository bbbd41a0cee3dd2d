#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/ids.h"
#include "check/type.h"

namespace codex::threading {

constexpr size_t kSectorBytes = 512;
/// While the 8 bytes here are not 0, any process may use the drives.
constexpr int64_t kServicerCell = 36232;

struct Keystroke {
  int64_t milliseconds = 0;
  int64_t scancode = 0;
};

/// What is attached to the Machine when it boots.
struct Media {
  /// Whole sectors; empty for no drive.
  std::array<std::string, 2> drives;
  std::vector<Keystroke> keys;
  /// Names the sidecar that could not be read, and why.
  std::string fault;
};

/// From the `.disk`, `.disk2` and `.keys` files beside a program.
Media read_media(FileId program);

/// What the first process is held to: the scopes on the opening's effects, or empty.
struct BootScopes {
  explicit BootScopes(const check::Row& effects);

  bool empty() const { return files.empty() && network.empty(); }

  std::string files;
  std::string network;
};

}  // namespace codex::threading
