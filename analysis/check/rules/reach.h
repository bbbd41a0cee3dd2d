#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/rules/inspection.h"

namespace codex::check::rules {

/// Where an item first names another top-level value.
struct Mention {
  units::Symbol symbol;
  Span span;
};

/// Query `mentions`: the definitions and operations that an item names, in source order.
std::shared_ptr<const std::vector<Mention>> mentions_of(const units::Unit& unit, DefId id);

/// One link of a chain: the item of `site` mentions `to` there.
struct Step {
  Site site;
  DefId to;
};

/// The shortest chain of mentions from the inspected definition to one that `is_goal`, passing only through
/// those that `may_enter`. Empty if there is none. The goal may be the definition itself.
std::vector<Step> chain_to(Inspection& inspection, const std::function<bool(DefId)>& may_enter,
                           const std::function<bool(DefId)>& is_goal);

/// Each step after the first, as "`a` uses `b`".
std::vector<Related> describe(const std::vector<Step>& chain);

}  // namespace codex::check::rules
