#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/ids.h"

namespace codex::builtins {

/// What one call takes from the heap, for cost bounds. Unknown counts as allocating.
enum class Allocation : uint8_t { None, Fixed, Budgeted, Input, Unknown };

/// Cobblestone writes an Inline builtin out at each call, and links a Routine as it does a definition.
enum class Expansion : uint8_t { Inline, Routine };

struct Builtin {
  std::string_view name;
  /// In Codex's own syntax, effects included: `Text -> [Console.Write] Nothing`. Empty for a name that is
  /// only reserved. The length `n` of a `SizedVec` agrees with every length.
  std::string_view type;
  std::string_view summary;
  Allocation allocation = Allocation::Unknown;
  Expansion expansion = Expansion::Routine;
  /// The argument, from 1, that bounds a Budgeted call; 0 if a constant does.
  uint8_t budget_argument = 0;
};

std::span<const Builtin> all();
const Builtin* find(Name name);

/// Whether calls of `name` are written out in place, so that there is no function to pass on or to replace.
bool is_inline(Name name);

/// Whether its type has a row.
bool has_effect(const Builtin& builtin);

/// How many arguments it takes before it runs.
size_t arity(const Builtin& builtin);

/// A type that needs no declaration.
struct BuiltinType {
  std::string_view name;
  std::string_view summary;
};

std::span<const BuiltinType> all_types();
const BuiltinType* find_type(Name name);

/// `Nil` and `Cons`, which match a List.
inline bool is_list_constructor(Name name) { return name.is("Nil") || name.is("Cons"); }

}  // namespace codex::builtins
