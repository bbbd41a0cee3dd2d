#pragma once

#include <optional>
#include <string>

#include "db/snapshot.h"

namespace codex::ide {

/// All plain text.
struct Hover {
  Span span;
  /// Codex: a signature, a declaration or a type.
  std::string code;
  /// Aligned rows, such as `Effects   none`.
  std::string facts = {};
  std::string prose = {};
};

std::optional<Hover> hover(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
