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

}  // namespace codex::builtins
