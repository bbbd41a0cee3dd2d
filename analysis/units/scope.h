#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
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
    Derived,      ///< A value that `item` implies; see `derivation`.
    Type,         ///< `item`. A class declares the record type of its dictionaries, `ClassDict`.
    Effect,
    Class,
  };

  enum class Derivation : uint8_t {
    None,
    UnitConstructor,  ///< `Second : Integer -> Second`, of a UnitType or UnitFamily.
    FromMember,       ///< `Meter : Integer -> Length` multiplies by the factor of UnitMember `member`.
    ToMember,         ///< `Length-to-Meter : Length -> Integer` divides by it.
    Conversion,       ///< `Minute-to-Second : Minute -> Second`, of a Conversion.
    Dictionary,       ///< `Sortable-dict-Integer : SortableDict`, of an Instance.
    InstanceMethod,   ///< `sort-key-Integer`: method `member` of an Instance.
  };

  Kind kind = Kind::None;
  Name name;
  DefId item;
  uint32_t member = 0;
  Derivation derivation = Derivation::None;

  explicit operator bool() const { return kind != Kind::None; }
  bool is_value() const { return kind != Kind::None && kind < Kind::Type; }
  bool operator==(const Symbol&) const = default;
};

/// Something wrong with a unit. It holds no offsets: `Unit::site_of` finds its places.
struct Problem {
  Code code;
  /// Without a kind, the whole of `item`, or its child `member` if that is not 0.
  Symbol at;
  std::string message;
  Symbol other = {};
  std::string other_message = {};
};

/// A bit for each letter of the name, though some share one. It rules out most names as misspellings of
/// another.
uint64_t letters_of(std::string_view name);

/// Every top-level name of a unit. It depends only on the files' interfaces, so it outlives edits to bodies
/// and holds no offsets. Immutable.
class Scope {
 public:
  /// As the chapter of `from` sees it. A definition hides a builtin; a builtin hides an operation. No name of
  /// the user's changes what a built-in chapter means.
  Symbol value(Name name, DefId from) const;
  /// A declared type; the language's own, such as Integer, are the checker's.
  Symbol type(Name name) const { return first(types_, name); }
  Symbol effect(Name name) const { return first(effects_, name); }
  Symbol type_class(Name name) const { return first(classes_, name); }

  /// Every value of that name, in unit order.
  std::vector<Symbol> candidates(Name name) const;
  /// Every symbol but the builtins, in unit order.
  const std::vector<Symbol>& symbols() const { return symbols_; }
  /// The `letters_of` each symbol's name.
  const std::vector<uint64_t>& letters() const { return letters_; }
  /// Every Instance item, in unit order.
  const std::vector<DefId>& instances() const { return instances_; }
  DefId opening() const { return opening_; }

  /// The item's chapter as the unit knows it: `Foreword--Maybe` if a cite brought it in. Pages share it.
  Name chapter_of(DefId item) const;
  /// Names that repeat, collide or hide a builtin.
  const std::vector<Problem>& problems() const { return problems_; }

 private:
  friend class ScopeBuilder;
  using Table = std::unordered_map<Name, uint32_t>;

  /// The values that share one name.
  struct Rivals {
    std::vector<uint32_t> all;
    /// What a chapter with none of its own sees.
    Symbol elsewhere;
  };
  struct Prefixed {
    Name header;
    Name chapter;
  };

  Symbol first(const Table& table, Name name) const;
  Symbol value_for_built_in(Name name, FileId from) const;

  std::vector<Symbol> symbols_;
  std::vector<uint64_t> letters_;
  std::vector<DefId> instances_;
  std::vector<Problem> problems_;
  Table values_;
  Table types_;
  Table effects_;
  Table classes_;
  std::unordered_map<Name, Rivals> rivals_;
  std::unordered_map<FileId, Prefixed> prefixed_;
  DefId opening_;
};

}  // namespace codex::units
