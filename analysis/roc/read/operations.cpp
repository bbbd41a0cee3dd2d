#include <algorithm>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

bool is_unwritten(const Definition& definition) {
  return definition.is_function && definition.name.ends_with('!') && definition.body &&
         definition.body->is(Form::Crash);
}

/// The emitter adds `Effect` where a chapter has the effect's name.
std::string effect_of_module(const std::string& module) {
  constexpr std::string_view kSuffix = "Effect";
  return module.size() > kSuffix.size() && module.ends_with(kSuffix)
             ? module.substr(0, module.size() - kSuffix.size())
             : module;
}

}  // namespace

void find_operations(Program& program) {
  std::set<std::string> ordinary = {program.root};
  for (const Declaration& declared : program.declarations) ordinary.insert(declared.module);
  for (const Definition& definition : program.definitions) {
    if (!is_unwritten(definition)) ordinary.insert(definition.module);
  }
  for (Definition& definition : program.definitions) {
    if (ordinary.contains(definition.module)) continue;
    // The emitter gives the types of its operations a module of their own.
    const std::string effect = effect_of_module(definition.module);
    for (Declaration& declared : program.declarations) {
      if (declared.module == effect + "Types") declared.module = effect;
    }
    definition.module = effect;
    definition.is_operation = true;
    definition.body.reset();
    program.given_effects.emplace_back(definition.type, definition.module);
  }
}

}  // namespace codex::roc::read
