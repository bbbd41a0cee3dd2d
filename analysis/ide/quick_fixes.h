#pragma once

#include <optional>
#include <vector>

#include "ide/finding.h"

namespace codex::ide {

struct QuickFix {
  Fix fix;
  /// What it answers, if anything was wrong.
  std::optional<Finding> finding = {};
  /// The first fix of its finding.
  bool is_preferred = false;
};

/// Which refusals the user has asked to see.
enum class Refusals : uint8_t { None, Ours, AlsoRocemits };

/// For the diagnostics and refusals on the span's lines; then writing a missing signature.
std::vector<QuickFix> quick_fixes(const db::Snapshot& snapshot, FileId file, Span span, Refusals shown);

}  // namespace codex::ide
