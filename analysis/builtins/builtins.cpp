#include "builtins/builtins.h"

#include <unordered_map>

namespace codex::builtins {
namespace {

using enum Allocation;
using enum Expansion;

constexpr Builtin kTable[] = {
#include "builtins/table.def"
};

constexpr BuiltinType kTypes[] = {
    {"Integer", "A 64-bit whole number. `Integer between LOW and HIGH` narrows its range."},
    {"Real", "A 64-bit floating-point number; `Real approximate` has 32 bits."},
    {"Text", "A run of CCE bytes."},
    {"Boolean", "`True` or `False`."},
    {"Char", "One character, held as its CCE code."},
    {"Nothing", "The result of a procedure that gives no value."},
    {"List", "`List a` is an indexed sequence, which some builtins change in place."},
    {"LinkedList", "`LinkedList a` grows at its end without copying."},
    {"Vector", "`Vector N a` has N lanes, and operators work on each."},
    {"VectorMask", "`VectorMask N a` is what comparing two vectors gives."},
    {"SizedVec", "`SizedVec N a` is a sequence whose length is part of its type."},
    {"Task", "`Task a` is what `fork` starts and `await` finishes."},
    {"ProcessResult", "A record of a program's `stdout`, `stderr` and `exit-code`."},
    {"Proof", "The type of a proof that names no proposition."},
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

bool is_inline(Name name) {
  const Builtin* builtin = find(name);
  return builtin != nullptr && builtin->expansion == Expansion::Inline;
}

bool has_effect(const Builtin& builtin) { return builtin.type.find('[') != std::string_view::npos; }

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

std::span<const BuiltinType> all_types() { return kTypes; }

const BuiltinType* find_type(Name name) {
  for (const BuiltinType& type : kTypes) {
    if (name.is(type.name)) return &type;
  }
  return nullptr;
}

}  // namespace codex::builtins
