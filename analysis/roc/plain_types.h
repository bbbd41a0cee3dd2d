#pragma once

#include <string>

#include "check/type.h"

/// Types without what Roc does not tell apart.
namespace codex::roc {

/// Without bounds, units, linearity and effects, so that two types that one object can have are equal.
check::Type erased(check::Type type);

/// Without bounds, which would become checks if they were put for a field's type variable.
check::Type unbounded(check::Type type);
/// `list-integer`, as part of a name.
std::string name_part(check::Type type);

/// With `change` applied to each argument.
template <class Change>
check::Type with_arguments(check::Type type, const Change& change) {
  if (type->arguments.empty()) return type;
  check::TypeData data = *type;
  for (check::Type& argument : data.arguments) argument = change(argument);
  return check::Type::of(data);
}

}  // namespace codex::roc
