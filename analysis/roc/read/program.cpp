#include "roc/read/program.h"

namespace codex::roc::read {

std::vector<uint32_t> mentions_of_locals(const Definition& definition) {
  std::vector<uint32_t> mentions(definition.locals.size());
  walk(*definition.body, [&](const Term& term) {
    if (term.is(Form::Local)) ++mentions[term.index()];
  });
  return mentions;
}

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
