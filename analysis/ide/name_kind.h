#pragma once

#include "units/unit.h"

namespace codex::ide {

/// What an editor's icons and colors tell apart.
enum class NameKind : uint8_t {
  Quire,
  Chapter,
  Section,
  Function,
  Constant,
  Constructor,
  Operation,
  Method,
  Record,
  Sum,
  Type,
  TypeVariable,
  Effect,
  Class,
  Instance,
  Field,
  Parameter,
  Local,
  Keyword,
  Prose,
};

/// `declaration` is the symbol's item, or null for a builtin.
NameKind kind_of(const units::Symbol& symbol, const syntax::PlacedItem* declaration);

}  // namespace codex::ide
