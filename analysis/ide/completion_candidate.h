#pragma once

#include "check/type.h"
#include "ide/completion.h"
#include "ide/matching.h"
#include "units/missing_names.h"

namespace codex::ide {

/// A local of another type than is wanted still comes before the builtins: it may have a field that fits.
enum class Nearness : uint8_t { Local, Chapter, Unit, OtherLocal, Builtin, Keyword, Outside };

/// Only the best are made into completions, since that reads their types and prose.
struct Candidate {
  Name name;
  NameKind kind = NameKind::Keyword;
  Nearness nearness = Nearness::Local;
  check::Type type = {};
  units::Symbol symbol = {};
  const units::Supplier* supplier = nullptr;
  Match match = Match::None;
  bool misfits = false;
};

/// For a cursor in the item `typed_in`, whose chapter gets the cite if one is needed.
Completion completion_of(const units::Unit& unit, DefId typed_in, const Candidate& candidate);

}  // namespace codex::ide
