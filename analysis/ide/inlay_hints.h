#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

struct InlayHint {
  enum class Kind : uint8_t { Type, Effects, State };

  uint32_t offset = 0;
  Kind kind = Kind::Type;
  std::string label;
};

/// Those within a span of the view's file, in source order.
std::vector<InlayHint> inlay_hints(const UnitView& view, Span span);

}  // namespace codex::ide
