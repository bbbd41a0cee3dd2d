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

 private:
  struct Facts {
    bool recursive = false;
    bool holds_function = false;
    check::Type unwritable;
  };
  const Facts& facts(Name type) const;

  std::shared_ptr<const core::Program::Types> types_;
  std::vector<Facts> facts_;
};

/// Query `roc-type-facts`.
std::shared_ptr<const TypeFacts> type_facts(const core::Program& program);

/// Of its fields, or of all its constructors' fields, as declared.
std::vector<check::Type> member_types(const check::TypeDeclaration& type);

}  // namespace codex::roc
