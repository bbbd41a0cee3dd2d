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

/// For the diagnostics on the span's lines, and with `with_refusals` the refusals; then writing a missing
/// signature.
std::vector<QuickFix> quick_fixes(const db::Snapshot& snapshot, FileId file, Span span, bool with_refusals);

}  // namespace codex::ide
