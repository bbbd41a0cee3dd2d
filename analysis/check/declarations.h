#pragma once

#include <memory>
#include <unordered_map>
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
  /// It has a syntax error, so some of its members may be missing.
  bool is_broken = false;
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
  /// Indexes `Declarations::instances`.
  std::vector<uint32_t> instances;
};

struct InstanceDeclaration {
  DefId item;
  Name type_class;
  Type head;
  std::vector<Constraint> constraints;
  /// The head as the names of its methods and dictionary spell it.
  std::string key;
};

/// The type of a top-level value, with what its variables must satisfy.
struct Scheme {
  Type type;
  std::vector<Constraint> constraints;

  Fingerprint fingerprint() const;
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

  /// In unit order. Each class adds the record of its dictionary.
  const std::vector<TypeDeclaration>& types() const { return shapes_->types; }
  const std::vector<EffectDeclaration>& effects() const { return shapes_->effects; }
  const std::vector<ClassDeclaration>& classes() const { return shapes_->classes; }
  const std::vector<InstanceDeclaration>& instances() const { return shapes_->instances; }

  /// Of any value symbol, builtins and definitions without a signature too.
  const Scheme& scheme(const units::Symbol& symbol) const;
  /// The effects that the chapter may perform without declaring them.
  const Row& grounds(Name chapter) const;

  /// Of the types, effects, classes and instances, without the values' schemes.
  Fingerprint types_fingerprint() const { return shapes_->fingerprint; }

 private:
  friend class DeclarationsBuilder;

  /// All but the definitions, which change far more often.
  struct Shapes {
    std::vector<TypeDeclaration> types;
    std::vector<EffectDeclaration> effects;
    std::vector<ClassDeclaration> classes;
    std::vector<InstanceDeclaration> instances;
    std::unordered_map<Name, uint32_t> type_index;
    /// The values that each item brings: constructors, operations, methods and Derived ones.
    std::unordered_map<DefId, std::unordered_map<Name, Scheme>> members;
    std::unordered_map<Name, Row> grounds;
    /// Of the interfaces of the items that it was made from.
    Fingerprint sources = 0;
    Fingerprint fingerprint = 0;
  };
  struct Definition {
    Fingerprint interface = 0;
    Scheme scheme;
  };

  std::shared_ptr<const Shapes> shapes_;
  std::unordered_map<DefId, Definition> definitions_;
};

/// As a signature writes it: `Eq a => a, a -> Boolean`.
std::string to_text(const Scheme& scheme);

/// How a declared type is written, with its own parameters as arguments.
Type type_of(const TypeDeclaration& declaration);

/// Query `declarations`.
std::shared_ptr<const Declarations> declarations(const units::Unit& unit);

}  // namespace codex::check
