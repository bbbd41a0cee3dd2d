#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostic.h"

namespace codex::units {

/// What a top-level name stands for.
struct Symbol {
  enum class Kind : uint8_t {
    None,
    Ambiguous,    ///< Several other chapters define it; see `Scope::candidates`.
    Builtin,      ///< A row of builtins/builtins.h.
    Definition,   ///< `item`
    Constructor,  ///< Constructor `member` of the sum `item`.
    Operation,    ///< Operation `member` of the effect `item`.
    Method,       ///< Method `member` of the class `item`.
    Derived,      ///< A value that `item` implies: a unit's constructor, a conversion, a dictionary.
    Type,         ///< `item`, or its `member` in a unit family.
    Effect,
    Class,
  };

  Kind kind = Kind::None;
  Name name;
  DefId item;
  uint32_t member = 0;

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Symbol&) const = default;
};

/// Every top-level name of a unit. It depends only on the files' interfaces, so it outlives edits to bodies
/// and holds no offsets. Immutable.
class Scope {
 public:
  /// As the chapter of `from` sees it.
  Symbol value(Name name, DefId from) const;
  /// A declared type; the language's own, such as Integer, are the checker's.
  Symbol type(Name name) const;
  Symbol effect(Name name) const;
  Symbol type_class(Name name) const;

  /// Every value of that name, in unit order.
  std::vector<Symbol> candidates(Name name) const;
  /// Every symbol but the builtins, in unit order.
  const std::vector<Symbol>& symbols() const;
  /// Every Instance item, in unit order.
  const std::vector<DefId>& instances() const;
  DefId opening() const;
};

}  // namespace codex::units
