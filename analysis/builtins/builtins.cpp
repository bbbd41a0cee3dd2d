#include "builtins/builtins.h"

#include <unordered_map>

namespace codex::builtins {
namespace {

using enum Allocation;
using enum Variation;

constexpr Builtin kTable[] = {
#include "builtins/table.def"
};

}  // namespace

std::span<const Builtin> all() { return kTable; }

const Builtin* find(Name name) {
  static const auto by_name = [] {
    std::unordered_map<Name, const Builtin*> rows;
    for (const Builtin& row : kTable) rows.emplace(Name::of(row.name), &row);
    return rows;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

size_t arity(const Builtin& builtin) {
  size_t count = 0;
  int depth = 0;
  for (size_t at = 0; at < builtin.type.size(); ++at) {
    const char letter = builtin.type[at];
    depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
    if (depth == 0 && (letter == ',' || builtin.type.substr(at, 2) == "->")) ++count;
  }
  return count;
}

}  // namespace codex::builtins
