#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"

namespace codex::ide {

struct SignatureHelp {
  /// `fill-row (row : Integer) (label : Text) -> [Console] Nothing`
  std::string label;
  /// In `label`.
  std::vector<Span> parameters = {};
  uint32_t active = 0;
  std::string prose = {};
};

/// For the innermost call that has an argument at the offset, or is about to.
std::optional<SignatureHelp> signature_help(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
