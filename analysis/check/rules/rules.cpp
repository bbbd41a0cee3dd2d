#include "check/rules/rules.h"

#include <algorithm>

#include "check/rules/inspection.h"

namespace codex::check::rules {
namespace {

constexpr void (*kRules[])(Inspection&) = {
    check_literals, check_arguments, check_patterns, check_bounds,   check_ownership,
    check_tasks,    check_updates,   check_scopes,   check_punctual, check_cost,
    check_proofs,   check_claims,    check_opening,
};

void inspect(Inspection inspection) {
  if (!inspection.parts.body) return;
  try {
    for (const auto rule : kRules) rule(inspection);
  } catch (const OutOfFuel&) {
    inspection.report(Code::OutOfFuel, inspection.definition.name_span(),
                      fmt::format("`{}` takes too many steps to check", inspection.definition.name()));
  }
}

}  // namespace

bool Verdict::holds_in(const units::Unit& unit, const Declarations& declarations) const {
  if (types != 0 && types != declarations.types_fingerprint()) return false;
  if (interface != 0 && interface != unit.interface) return false;
  return std::all_of(dependencies.begin(), dependencies.end(), [&](const Dependency& read) {
    const syntax::PlacedItem* placed = unit.find(read.item);
    if (placed == nullptr) return false;
    return placed->item->fingerprint == read.text ||
           (read.summary != 0 && summary_of(unit.snapshot, *placed)->fingerprint == read.summary);
  });
}

Verdict apply_rules(const units::Unit& unit, const Declarations& declarations, DefId id, const Body& body) {
  Verdict verdict;
  // The rules count uses and arms, so on a half-typed item they would only repeat its syntax error.
  if (has_errors(body.item->diagnostics)) return verdict;
  const Node root = body.item->root();
  if (root.is(Kind::Definition)) {
    inspect({unit, declarations, id, body, root, verdict});
  } else if (root.is(Kind::Instance)) {
    for (const Node method : root.last().children()) {
      if (method.is(Kind::Definition)) inspect({unit, declarations, id, body, method, verdict});
    }
  }
  return verdict;
}

}  // namespace codex::check::rules
