#include "roc/sharing/object_types.h"

#include <algorithm>

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;

/// A type that holds itself at ever larger arguments has no end of parts.
constexpr size_t kMostParts = 2000;

bool is_opaque(Type type) { return type.is(TypeKind::Function) || type.is(TypeKind::Variable); }

}  // namespace

bool may_equal(Type one, Type other) {
  if (one == other || one.is(TypeKind::Variable) || other.is(TypeKind::Variable)) return true;
  return one->kind == other->kind && one->name == other->name && !one->arguments.empty() &&
         std::equal(one->arguments.begin(), one->arguments.end(), other->arguments.begin(),
                    other->arguments.end(), may_equal);
}

bool ObjectTypes::is_object(Type type) const {
  type = check::representation(type);
  const check::TypeDeclaration* declared = type.is(TypeKind::Named) ? program_.type(type->name) : nullptr;
  return type.is(TypeKind::List) || type.is(TypeKind::LinkedList) ||
         (declared != nullptr && !declared->fields.empty());
}

bool ObjectTypes::is_recursive_sum(Type type) const {
  return type.is(TypeKind::Named) && facts_->is_recursive(type->name) && !is_object(type);
}

const std::vector<Type>& ObjectTypes::parts_of(Type type) {
  const auto [entry, is_new] = parts_.try_emplace(type);
  std::vector<Type>& parts = entry->second;
  if (!is_new) return parts;
  std::unordered_set<Type> seen;
  const auto add = [&](Type part) {
    if (part = erased(part); seen.insert(part).second) parts.push_back(part);
  };
  add(type);
  for (size_t at = 0; at < std::min(parts.size(), kMostParts); ++at) {
    const Type part = parts[at];
    if (part.is(TypeKind::Function)) continue;
    for (const Type argument : part->arguments) add(argument);
    const check::TypeDeclaration* declared = part.is(TypeKind::Named) ? program_.type(part->name) : nullptr;
    for (size_t each = 0; declared != nullptr && each < std::max<size_t>(declared->constructors.size(), 1);
         ++each) {
      for (const Type field : program_.field_types(part, each)) add(field);
    }
  }
  return parts;
}

bool ObjectTypes::holds_objects(Type type) {
  if (type->arguments.empty() && !type.is(TypeKind::Named)) return is_opaque(type);
  const auto [entry, is_new] = holds_objects_.try_emplace(type);
  if (is_new) {
    const std::vector<Type>& parts = parts_of(type);
    entry->second = std::any_of(parts.begin(), parts.end(),
                                [&](Type part) { return is_opaque(part) || is_object(part); });
  }
  return entry->second;
}

bool ObjectTypes::can_hold(Type type, Type object) {
  const std::vector<Type>& parts = parts_of(type);
  return std::any_of(parts.begin(), parts.end(),
                     [&](Type part) { return is_opaque(part) || may_equal(part, object); });
}

}  // namespace codex::roc
