#include "roc/store/store_types.h"

#include <algorithm>
#include <cctype>

#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;

std::string instance_suffix(Type type) {
  std::string suffix = "-of";
  for (const Type argument : type->arguments) suffix += '-' + name_part(argument);
  return suffix;
}

}  // namespace

bool StoreLayout::is_shared(Type type) const {
  return std::find(shared.begin(), shared.end(), erased(type)) != shared.end();
}

bool StoreLayout::is_viewed(Type type) const {
  return std::find(viewed.begin(), viewed.end(), erased(type)) != viewed.end();
}

Type function_key(Type function) {
  function = erased(function);
  while (function.is(TypeKind::Function) && function->arguments[1].is(TypeKind::Function))
    function = function->arguments[1];
  return function;
}

bool StoreTypes::reaches_shared(Type type) {
  const std::vector<Type>& parts = objects_.parts_of(type);
  return std::any_of(parts.begin(), parts.end(), [&](Type part) { return layout_.is_shared(part); });
}

const std::vector<Type>& StoreTypes::all_parts(Type type) {
  const auto [entry, is_new] = all_parts_.try_emplace(type);
  std::vector<Type>& parts = entry->second;
  if (!is_new) return parts;
  std::unordered_set<Type> seen;
  const auto add = [&](Type whole) {
    for (const Type part : objects_.parts_of(whole)) {
      if (seen.insert(part).second) parts.push_back(part);
    }
  };
  add(type);
  for (size_t at = 0; at < parts.size(); ++at) {
    const Type part = parts[at];
    if (part.is(TypeKind::Function)) std::for_each(part->arguments.begin(), part->arguments.end(), add);
  }
  return parts;
}

bool StoreTypes::changes(Type type) {
  const auto [entry, is_new] = changes_.try_emplace(type);
  if (!is_new) return entry->second;
  const std::vector<Type>& parts = all_parts(type);
  return entry->second = std::any_of(parts.begin(), parts.end(), [&](Type part) {
           return part.is(TypeKind::Function) ? layout_.stored_functions.contains(function_key(part))
                                              : layout_.is_shared(part);
         });
}

Type StoreTypes::represent(Type type) { return layout_.is_shared(type) ? Type::integer() : contents(type); }

Type StoreTypes::contents(Type type) {
  if (!changes(type)) return type;
  if (type.is(TypeKind::Unit) || (type.is(TypeKind::Linear) && !is_function(type)))
    return contents(type->arguments[0]);
  if (type.is(TypeKind::Function) && layout_.stored_functions.contains(function_key(type))) {
    return signature(type, calling_.of_value(type).parameters.size(), true);
  }
  if (is_specialised(type)) return Type::named(Name::of(type->name.text() + instance_suffix(type)));
  return with_arguments(type, [&](Type argument) { return represent(argument); });
}

Type StoreTypes::field_for(Type type) {
  const Type objects = Type::list(contents(type));
  const Type place = Type::named(check::tuple_name(3), std::vector(3, Type::integer()));
  return layout_.is_viewed(type) ? pair_type(objects, Type::list(place)) : objects;
}

Type StoreTypes::signature(Type type, size_t arity, bool threaded) {
  check::Row row = type.is(TypeKind::Effectful) ? type->row : check::Row{};
  if (type.is(TypeKind::Effectful)) type = type->arguments[0];
  std::vector<Type> parameters;
  if (threaded) parameters.push_back(layout_.store());
  for (size_t at = 0; at < arity && is_function(type); ++at) {
    type = check::representation(type);
    for (const check::Label& label : type->row.labels) row.add(label);
    if (type->row.tail) row.tail = type->row.tail;
    parameters.push_back(represent(type->arguments[0]));
    type = type->arguments[1];
  }
  const Type result = threaded ? pair_type(layout_.store(), represent(type)) : represent(type);
  if (!parameters.empty() || row.empty()) return Type::function(parameters, result, row);
  return Type::of({.kind = TypeKind::Effectful, .arguments = {result}, .row = row});
}

bool StoreTypes::is_specialised(Type type) {
  type = check::representation(type);
  const check::TypeDeclaration* declared =
      type.is(TypeKind::Named) && !is_tuple(type) ? program().type(type->name) : nullptr;
  if (declared == nullptr || type->arguments.empty() || !changes(type)) return false;
  // Members that are a bare variable, or the type itself again, serve every instance.
  const auto is_variable = [](Type part) { return part.is(TypeKind::Variable); };
  const std::vector<Type> members = core::all_field_types(*declared);
  return !std::all_of(members.begin(), members.end(), [&](Type member) {
    const bool recurs = member->name == declared->name && declared->fields.empty() &&
                        std::all_of(member->arguments.begin(), member->arguments.end(), is_variable);
    return is_variable(member) || !is_generic(member) || recurs;
  });
}

check::TypeDeclaration StoreTypes::specialised(Type type) {
  check::TypeDeclaration copy = *program().type(type->name);
  check::Substitution arguments;
  for (size_t at = 0; at < std::min(copy.parameters.size(), type->arguments.size()); ++at) {
    arguments.emplace_back(copy.parameters[at], unbounded(type->arguments[at]));
  }
  copy.name = contents(type)->name;
  copy.parameters.clear();
  for (check::Member& field : copy.fields) field.type = represent(instantiate(field.type, arguments));
  for (check::Constructor& constructor : copy.constructors) {
    constructor.name = constructor_name(constructor.name, type);
    for (Type& field : constructor.fields) field = represent(instantiate(field, arguments));
  }
  return copy;
}

Name StoreTypes::constructor_name(Name constructor, Type type) {
  return is_specialised(type) ? Name::of(constructor.text() + instance_suffix(check::representation(type)))
                              : constructor;
}

}  // namespace codex::roc
