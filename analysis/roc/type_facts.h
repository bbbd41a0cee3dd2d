#pragma once

#include <memory>
#include <vector>

#include "core/program.h"

namespace codex::roc {

bool is_tuple(check::Type type);
bool is_function(check::Type type);
/// Appends the type's variables, once for each occurrence.
void collect_variables(check::Type type, std::vector<Name>& variables);
bool is_generic(check::Type type);
/// A class's dictionary may hold a method that is generic in more than the class's parameter.
bool has_own_variable(const check::TypeDeclaration& type, check::Type member);

/// What the Roc of a type depends on, beyond its own declaration. Immutable.
class TypeFacts {
 public:
  explicit TypeFacts(std::shared_ptr<const core::Program::Types> types);

  bool is_recursive(Name type) const { return facts(type).recursive; }
  /// Roc declares it with `:=`, and builds it by name.
  bool is_nominal(const check::TypeDeclaration& type) const;
  bool holds_function(check::Type type) const;
  /// The type inside `type` that has no Roc form, or none.
  check::Type unwritable_part(check::Type type) const;
  /// Those with a method that `has_own_variable`.
  const std::vector<Name>& generic_dictionaries() const { return generic_dictionaries_; }

 private:
  struct Facts {
    bool recursive = false;
    bool holds_function = false;
    check::Type unwritable;
  };
  const Facts& facts(Name type) const;

  std::shared_ptr<const core::Program::Types> types_;
  std::vector<Facts> facts_;
  std::vector<Name> generic_dictionaries_;
};

/// Query `roc-type-facts`.
std::shared_ptr<const TypeFacts> type_facts(const core::Program& program);

}  // namespace codex::roc
