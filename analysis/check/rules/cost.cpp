// `bounded CLASS` holds a definition, and all that it reaches, to a class of allocation.
#include <algorithm>

#include "check/rules/allocation.h"
#include "check/rules/reach.h"

namespace codex::check::rules {

void check_cost(Inspection& inspection) {
  const Node bound = annotation(inspection.definition, Kind::CostBound);
  if (!bound) return;
  const auto* const named = std::find(kCostClasses.begin(), kCostClasses.end(), bound.name().text());
  if (named == kCostClasses.end()) {
    inspection.report(
        Code::BoundedUnknownClass, bound,
        fmt::format("`{}` is not one of none, fixed, budgeted, linear and growing", bound.name()));
    return;
  }
  if (*named == kCostClasses.back()) return;

  const auto excess_in = [&](DefId id) {
    return (*allocation_of(inspection.unit, inspection.declarations, id))[named - kCostClasses.begin()];
  };
  const std::string promise = fmt::format("`{}` is `bounded {}`", inspection.definition.name(), bound.name());
  if (const std::optional<Excess> own = excess_in(inspection.id)) {
    inspection.report(Code::BoundedExceeded, own->span, fmt::format("{}, but it {}", promise, own->what));
    return;
  }
  std::optional<Excess> excess;
  const std::vector<Step> chain = chain_to(
      inspection, [](DefId) { return true; }, [&](DefId id) { return (excess = excess_in(id)).has_value(); });
  if (!excess) return;
  const DefId culprit = chain.back().to;
  Diagnostic& found =
      inspection.report(Code::BoundedExceeded, chain[0].site.span,
                        fmt::format("{}, but `{}` {}", promise, culprit.name(), excess->what));
  found.related = describe(chain);
  found.related.push_back({Site::in(culprit, excess->span), "Allocates here"});
}

}  // namespace codex::check::rules
