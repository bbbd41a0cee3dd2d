#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace codex::roc {

/// A reason that a definition cannot be written as faithful Roc.
struct Refusal {
  std::string_view code;  ///< `roc/<kind>`, a row of roc/refusal_kinds.h.
  DefId definition;
  Site site;
  std::string message;
  /// The roots reach it, so the unit does not emit.
  bool blocks = false;
  std::vector<Fix> fixes = {};
};

}  // namespace codex::roc
