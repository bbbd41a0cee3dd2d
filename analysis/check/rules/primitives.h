#pragma once

#include <algorithm>
#include <string_view>

#include "check/rules/inspection.h"

// What `punctual` and `bounded` both know of builtins and operators. Cobblestone goes by the name alone.
namespace codex::check::rules {

inline bool takes_fixed_time(Name name) {
  constexpr std::string_view kNames[] = {"list-at",      "list-length", "text-length", "text-at", "array-at",
                                         "array-length", "bit-and",     "bit-or",      "bit-xor", "bit-shl",
                                         "bit-shr",      "bit-shru",    "bit-not",     "int-mod", "int-rem",
                                         "abs",          "min",         "max"};
  return std::find(std::begin(kNames), std::end(kNames), name.text()) != std::end(kNames);
}

inline bool always_allocates(Name name) {
  constexpr std::string_view kNames[] = {"__alloc", "list-push", "list-concat", "__list-with-capacity",
                                         "__linked-list-push"};
  return std::find(std::begin(kNames), std::end(kNames), name.text()) != std::end(kNames);
}

/// `&` on anything but Booleans.
inline bool is_append(const Body& checked, Node node) {
  if (!is_operator(node, Op::Ampersand)) return false;
  const Type type = checked.type_of(node);
  return !type.is(TypeKind::Boolean) && !type.is(TypeKind::Error);
}

}  // namespace codex::check::rules
