#include "eval/primitives.h"

#include <unordered_map>

namespace codex::eval {
namespace {

using check::TypeKind;

/// Of the vector that a function gives or else of its first argument.
std::string_view lane_variant(check::Type type) {
  const check::Signature signature = check::signature_of(type);
  const check::Type result = check::representation(signature.result);
  if (signature.parameters.empty()) return "";
  const check::Type lane =
      check::representation(result.is(TypeKind::Vector) ? result->arguments[0] : signature.parameters[0]);
  if (lane.is(TypeKind::Integer)) return "/integer";
  return lane.is(TypeKind::Real) && lane->approximate ? "/single" : "";
}

const Primitive* find(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Primitive*> rows;
    for (const auto table :
         {number_primitives(), text_primitives(), list_primitives(), vector_primitives(),
          console_primitives(), memory_primitives(), machine_primitives(), device_primitives()}) {
      for (const Primitive& row : table) rows.emplace(row.name, &row);
    }
    return rows;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

const Primitive* find_primitive(Name name) { return find(name.text()); }

const Primitive* choose_primitive(Name name, check::Type type, bool is_kernel) {
  const Primitive* variant = find(name.text() + std::string(is_kernel ? "/kernel" : lane_variant(type)));
  return variant != nullptr ? variant : find_primitive(name);
}

}  // namespace codex::eval
