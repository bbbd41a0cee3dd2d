#include "roc/plain_types.h"

#include <cctype>

namespace codex::roc {

using check::Type;
using check::TypeKind;

Type erased(Type type) {
  type = check::representation(type);
  switch (type->kind) {
    case TypeKind::Integer: return Type::integer();
    case TypeKind::Effectful: return erased(type->arguments[0]);
    case TypeKind::Real: return Type::of({.kind = TypeKind::Real, .approximate = type->approximate});
    default: break;
  }
  if (type->arguments.empty()) return type;
  check::TypeData data = *type;
  if (type.is(TypeKind::LinkedList)) data.kind = TypeKind::List;
  data.row = {};
  for (Type& argument : data.arguments) argument = erased(argument);
  return data == *type ? type : Type::of(data);
}

Type unbounded(Type type) {
  return check::representation(type).is(TypeKind::Integer) ? Type::integer()
                                                           : with_arguments(type, unbounded);
}

std::string name_part(Type type) {
  std::string part;
  for (const char letter : check::to_text(erased(type))) {
    const auto unit = static_cast<unsigned char>(letter);
    if (std::isalnum(unit) != 0 || unit >= 0x80) {
      part += static_cast<char>(std::tolower(unit));
    } else if (letter == '>') {
      part += "to";
    } else if (!part.empty() && part.back() != '-') {
      part += '-';
    }
  }
  return part.substr(0, part.find_last_not_of('-') + 1);
}

}  // namespace codex::roc
