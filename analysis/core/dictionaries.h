#pragma once

#include <optional>
#include <vector>

#include "core/build.h"

namespace codex::core {

/// The id of a definition that `item` implies.
DefId derived_id(DefId item, Name name);

/// `to-text-List[Integer]` for a method, and `Showable-dict-Integer` for the dictionary.
DefId method_id(const check::InstanceDeclaration& instance, Name method);
DefId dictionary_id(const check::InstanceDeclaration& instance);
/// `show-Color` or `compare-Color`.
DefId deriver_id(const check::TypeDeclaration& type, Name type_class);

/// Finds the evidence for constraints, inside one definition. That of a declared class is a record; that of
/// Show or Ord is the one function; Eq needs none, since `==` is structural.
class Dictionaries {
 public:
  Dictionaries(const check::Declarations& declarations, Definition& definition)
      : declarations_(declarations), definition_(definition) {}

  /// Gives the definition a parameter for each constraint. Call it before adding any other local.
  void take(const std::vector<check::Constraint>& constraints);
  /// `type` behind the parameters that `take` added.
  check::Type with_parameters(check::Type type) const;

  /// `id`, whose `scheme` is used at `type`, applied to its evidence.
  Expr instantiate(DefId id, const check::Scheme& scheme, check::Type type, Span span) const;
  /// A declared class's method, used at `type`.
  Expr method(const check::ClassDeclaration& type_class, uint32_t member, check::Type type, Span span) const;
  /// `show` or `compare` at `type`, where that is not the builtin.
  std::optional<Expr> derived_function(Name type_class, check::Type type, Span span) const;
  /// The same, or else the builtin.
  Expr function_or_builtin(Name type_class, check::Type type, Span span) const;
  Expr evidence(const check::Constraint& constraint, Span span) const;

 private:
  std::optional<check::Type> evidence_type(const check::Constraint& constraint) const;
  std::optional<Expr> given(const check::Constraint& constraint, Span span) const;
  std::optional<Expr> through_superclasses(Expr dictionary, Name from, const check::Constraint& wanted,
                                           size_t depth) const;
  const check::InstanceDeclaration* instance_for(const check::Constraint& constraint) const;
  Expr applied(DefId id, check::Type type, const std::vector<check::Constraint>& constraints,
               const check::Substitution& at, Span span) const;

  const check::Declarations& declarations_;
  Definition& definition_;
  /// The constraint of each leading parameter.
  std::vector<check::Constraint> taken_;
};

}  // namespace codex::core
