#pragma once

#include <vector>

#include "check/body.h"
#include "units/unit.h"

namespace codex::check::rules {

/// Another item whose text, beyond its interface, a verdict rests on.
struct Dependency {
  DefId item;
  Fingerprint text = 0;
  /// If set, only the item's Summary was read, and any text with this summary will do.
  Fingerprint summary = 0;
};

/// What the rules say about one item.
struct Verdict {
  Diagnostics diagnostics;
  std::vector<Dependency> dependencies;
  /// If set, the rules followed names through other items, which holds only under this `Unit::interface`.
  Fingerprint interface = 0;
  /// If set, they looked into declared types, which holds only under this `types_fingerprint`.
  Fingerprint types = 0;

  /// Whether the same body would get this verdict in `unit`.
  bool holds_in(const units::Unit& unit, const Declarations& declarations) const;
};

/// Runs every rule that needs an item's types. It is not memoized; check/diagnostics.cpp does that.
Verdict apply_rules(const units::Unit& unit, const Declarations& declarations, DefId id, const Body& body);

class Inspection;

// Each is in the file of its name.
void check_arguments(Inspection& inspection);
void check_bounds(Inspection& inspection);
void check_claims(Inspection& inspection);
void check_cost(Inspection& inspection);
void check_literals(Inspection& inspection);
void check_opening(Inspection& inspection);
void check_ownership(Inspection& inspection);
void check_patterns(Inspection& inspection);
void check_proofs(Inspection& inspection);
void check_punctual(Inspection& inspection);
void check_scopes(Inspection& inspection);
void check_tasks(Inspection& inspection);
void check_updates(Inspection& inspection);

}  // namespace codex::check::rules
