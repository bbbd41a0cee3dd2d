#include "roc/read/program.h"

namespace codex::roc::read {

std::vector<TypeId> Program::member_types(TypeId type, size_t member) {
  const Declaration& declared = declaration(type);
  Substitution arguments;
  for (size_t index = 0; index < declared.parameters.size(); ++index) {
    arguments[declared.parameters[index]] = types[type].parts[index];
  }
  std::vector<TypeId> found;
  for (const TypeId held : declared.members[member].types)
    found.push_back(types.instantiate(held, arguments));
  return found;
}

}  // namespace codex::roc::read
