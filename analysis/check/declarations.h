#pragma once

#include <memory>
#include <vector>

#include "base/fingerprint.h"
#include "check/type.h"
#include "units/scope.h"

namespace codex::units {
struct Unit;
}

namespace codex::check {

struct Member {
  Name name;
  Type type;
};

struct Constructor {
  Name name;
  std::vector<Type> fields;
};

struct TypeDeclaration {
  enum class Form : uint8_t { Record, Sum, Unit };

  DefId item;
  Name name;
  Form form = Form::Record;
  bool is_mutable = false;
  std::vector<Name> parameters;
  std::vector<Member> fields;
  std::vector<Constructor> constructors;
  std::vector<Name> derived;
  Type base;  ///< Of a unit.
  Fingerprint fingerprint = 0;
};

struct EffectDeclaration {
  DefId item;
  Name name;
  std::vector<Member> operations;
};

struct Constraint {
  Name type_class;
  Type type;

  bool operator==(const Constraint&) const = default;
};

struct ClassDeclaration {
  DefId item;
  Name name;
  Name parameter;
  std::vector<Name> superclasses;
  std::vector<Member> methods;
};

struct InstanceDeclaration {
  DefId item;
  Name type_class;
  Type head;
  std::vector<Constraint> constraints;
};

/// The type of a top-level value, with what its variables must satisfy.
struct Scheme {
  Type type;
  std::vector<Constraint> constraints;

  bool operator==(const Scheme&) const = default;
};

/// The types that a unit declares, and those of its top-level values. It depends only on `Unit::interface`.
/// Immutable. Lookups give null for an unknown name.
class Declarations {
 public:
  const TypeDeclaration* type(Name name) const;
  const EffectDeclaration* effect(Name name) const;
  const ClassDeclaration* type_class(Name name) const;
  /// The instance whose head matches `type`.
  const InstanceDeclaration* instance(Name type_class, Type type) const;

  /// In unit order.
  const std::vector<TypeDeclaration>& types() const;
  const std::vector<EffectDeclaration>& effects() const;
  const std::vector<ClassDeclaration>& classes() const;
  const std::vector<InstanceDeclaration>& instances() const;

  /// Of any value symbol, builtins and definitions without a signature too.
  const Scheme& scheme(const units::Symbol& symbol) const;

  /// Of the types, effects, classes and instances, without the values' schemes.
  Fingerprint types_fingerprint() const;
};

/// Query `declarations`.
std::shared_ptr<const Declarations> declarations(const units::Unit& unit);

}  // namespace codex::check
