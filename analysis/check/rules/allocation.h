#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "check/rules/inspection.h"

namespace codex::check::rules {

/// The classes that `bounded` can name, from the strictest. The last allows anything.
constexpr std::array<std::string_view, 5> kCostClasses = {"none", "fixed", "budgeted", "linear", "growing"};

struct Excess {
  Span span;
  std::string what;  ///< Completes "`name` ...".
};

/// For each class, the first thing in a definition's own body that exceeds it.
using AllocationSummary = std::array<std::optional<Excess>, kCostClasses.size()>;

/// Query `allocation`. Callees that are definitions count for nothing here.
std::shared_ptr<const AllocationSummary> allocation_of(const units::Unit& unit,
                                                       const Declarations& declarations, DefId id);

}  // namespace codex::check::rules
