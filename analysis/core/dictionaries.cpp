#include "core/dictionaries.h"

#include <algorithm>
#include <utility>

#include "units/special_names.h"

namespace codex::core {
namespace {

using check::Constraint;
using check::Type;
using check::TypeKind;

const char* function_of(Name type_class) { return type_class.is("Show") ? "show" : "compare"; }

Type function_type(Name type_class, Type type) {
  return type_class.is("Show") ? Type::function({type}, Type::text())
                               : Type::function({type, type}, Type::integer());
}

}  // namespace

DefId derived_id(DefId item, Name name) {
  const DefKey& key = item.key();
  // An implied name is unique in the unit, so the item's ordinal adds nothing, and Other keeps it from any
  // item.
  return DefId::of({key.file, key.chapter, name, DefKind::Other, UINT32_MAX});
}

DefId method_id(const check::InstanceDeclaration& instance, Name method) {
  return derived_id(instance.item, Name::of(method.text() + '-' + instance.key));
}

DefId dictionary_id(const check::InstanceDeclaration& instance) {
  return method_id(instance, Name::of(instance.type_class.text() + "-dict"));
}

DefId deriver_id(const check::TypeDeclaration& type, Name type_class) {
  return derived_id(type.item, Name::of(function_of(type_class) + ('-' + type.name.text())));
}

std::optional<Type> Dictionaries::evidence_type(const Constraint& constraint) const {
  if (declarations_.type_class(constraint.type_class) != nullptr) {
    return Type::named(units::dictionary_name(constraint.type_class), {constraint.type});
  }
  if (constraint.type_class.is("Show") || constraint.type_class.is("Ord")) {
    return function_type(constraint.type_class, constraint.type);
  }
  return std::nullopt;
}

void Dictionaries::take(const std::vector<Constraint>& constraints) {
  for (const Constraint& constraint : constraints) {
    const std::optional<Type> type = evidence_type(constraint);
    if (!type && constraint.type.is(TypeKind::Variable))
      definition_.compared.push_back(constraint.type->name);
    if (!type) continue;
    const std::string role = type->is(TypeKind::Function) ? function_of(constraint.type_class) : "dict";
    Builder(definition_, {}).new_parameter(Name::of(role + '-' + constraint.type->name.text()), *type);
    taken_.push_back(constraint);
  }
}

Type Dictionaries::with_parameters(Type type) const {
  if (taken_.empty()) return type;
  std::vector<Type> parameters;
  for (size_t at = 0; at < taken_.size(); ++at) parameters.push_back(definition_.locals[at].type);
  const check::Signature constant = check::signature_of(type, 0);
  return Type::function(parameters, constant.result, constant.row);
}

std::optional<Expr> Dictionaries::through_superclasses(Expr dictionary, Name from, const Constraint& wanted,
                                                       size_t depth) const {
  if (from == wanted.type_class) return dictionary;
  const check::ClassDeclaration* type_class = declarations_.type_class(from);
  if (type_class == nullptr || depth > declarations_.classes().size()) return std::nullopt;
  const Builder build(definition_, dictionary.span);
  for (size_t at = 0; at < type_class->superclasses.size(); ++at) {
    const Name super = type_class->superclasses[at];
    Expr field = build.named(Kind::Field, Type::named(units::dictionary_name(super), {wanted.type}),
                             units::superclass_field(super), static_cast<int64_t>(at), {dictionary});
    if (auto found = through_superclasses(std::move(field), super, wanted, depth + 1)) return found;
  }
  return std::nullopt;
}

std::optional<Expr> Dictionaries::given(const Constraint& constraint, Span span) const {
  for (LocalId at = 0; at < taken_.size(); ++at) {
    if (taken_[at].type != constraint.type) continue;
    if (auto found = through_superclasses(Builder(definition_, span).local(at), taken_[at].type_class,
                                          constraint, 0)) {
      return found;
    }
  }
  return std::nullopt;
}

const check::InstanceDeclaration* Dictionaries::instance_for(const Constraint& constraint) const {
  if (const auto* instance = declarations_.instance(constraint.type_class, constraint.type)) return instance;
  // A class with one instance needs no type to choose it.
  const check::ClassDeclaration* type_class = declarations_.type_class(constraint.type_class);
  return type_class->instances.size() == 1 ? &declarations_.instances()[type_class->instances[0]] : nullptr;
}

Expr Dictionaries::applied(DefId id, Type type, const std::vector<Constraint>& constraints,
                           const check::Substitution& at, Span span) const {
  std::vector<Expr> arguments;
  std::vector<Type> types;
  for (const Constraint& general : constraints) {
    const Constraint constraint{general.type_class, check::substitute(general.type, at)};
    const std::optional<Type> parameter = evidence_type(constraint);
    if (!parameter) continue;
    const bool makes_no_progress =
        id.kind() == DefKind::Other && constraint.type == general.type && !given(constraint, span);
    arguments.push_back(makes_no_progress ? Expr{.span = span} : evidence(constraint, span));
    types.push_back(*parameter);
  }
  const Builder build(definition_, span);
  return build.call(build.global(id, types.empty() ? type : Type::function(types, type)),
                    std::move(arguments));
}

Expr Dictionaries::instantiate(DefId id, const check::Scheme& scheme, Type type, Span span) const {
  if (scheme.constraints.empty()) return Builder(definition_, span).global(id, type);
  return applied(id, type, scheme.constraints, check::match(check::signature_of(scheme.type, 0).result, type),
                 span);
}

Expr Dictionaries::method(const check::ClassDeclaration& type_class, uint32_t member, Type type,
                          Span span) const {
  const check::Member& method = type_class.methods[member];
  const Type subject = check::substitute(Type::variable(type_class.parameter),
                                         check::match(check::signature_of(method.type, 0).result, type));
  const Constraint constraint{type_class.name, subject};
  if (std::optional<Expr> dictionary = given(constraint, span)) {
    const size_t field = type_class.superclasses.size() + member;
    return Builder(definition_, span)
        .named(Kind::Field, type, units::method_field(method.name), static_cast<int64_t>(field),
               parts_of(std::move(*dictionary)));
  }
  const check::InstanceDeclaration* instance = instance_for(constraint);
  if (instance == nullptr) return {.span = span};
  return applied(method_id(*instance, method.name), type, instance->constraints,
                 check::match(instance->head, subject), span);
}

std::optional<Expr> Dictionaries::derived_function(Name type_class, Type type, Span span) const {
  if (type.is(TypeKind::Variable)) return given({type_class, type}, span);
  const check::TypeDeclaration* declared =
      type.is(TypeKind::Named) ? declarations_.type(type->name) : nullptr;
  if (declared == nullptr ||
      std::count(declared->derived.begin(), declared->derived.end(), type_class) == 0) {
    return std::nullopt;
  }
  std::vector<Expr> arguments;
  std::vector<Type> types;
  for (const Type argument : type->arguments) {
    arguments.push_back(evidence({type_class, argument}, span));
    types.push_back(arguments.back().type);
  }
  const Type function = function_type(type_class, type);
  const Builder build(definition_, span);
  return build.call(build.global(deriver_id(*declared, type_class),
                                 types.empty() ? function : Type::function(types, function)),
                    std::move(arguments));
}

Expr Dictionaries::function_or_builtin(Name type_class, Type type, Span span) const {
  if (std::optional<Expr> derived = derived_function(type_class, type, span)) return std::move(*derived);
  return Builder(definition_, span)
      .named(Kind::Builtin, function_type(type_class, type), Name::of(function_of(type_class)));
}

Expr Dictionaries::evidence(const Constraint& constraint, Span span) const {
  if (std::optional<Expr> parameter = given(constraint, span)) return std::move(*parameter);
  if (declarations_.type_class(constraint.type_class) == nullptr) {
    return function_or_builtin(constraint.type_class, constraint.type, span);
  }
  const check::InstanceDeclaration* instance = instance_for(constraint);
  if (instance == nullptr) return {.span = span};
  return applied(dictionary_id(*instance), *evidence_type(constraint), instance->constraints,
                 check::match(instance->head, constraint.type), span);
}

}  // namespace codex::core
