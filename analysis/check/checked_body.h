#pragma once

#include <memory>
#include <vector>

#include "check/body.h"
#include "check/infer/environment.h"
#include "syntax/parsed_file.h"

namespace codex::check {

/// A Body with the questions that checking it asked of its unit.
struct CheckedBody {
  Body body;
  std::vector<Read> reads;
};

/// The item's latest Body from any unit, if this one answers its questions alike; otherwise a new one.
std::shared_ptr<const CheckedBody> shared_body(const units::Unit& unit, const Declarations& declarations,
                                               const syntax::PlacedItem& placed);

}  // namespace codex::check
