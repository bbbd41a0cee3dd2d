#include "roc/emit/names.h"

#include <algorithm>

#include "base/fuel.h"
#include "check/labels.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

constexpr db::Query kNames{"roc-names"};

std::string lower_case(std::string text) {
  for (char& letter : text)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
  return text;
}

std::string claim(std::unordered_set<std::string>& taken, const std::string& wish) {
  std::string name = wish;
  for (int count = 2; !taken.insert(name).second; ++count) name = wish + '_' + std::to_string(count);
  return name;
}

template <class Key>
const std::string& found_in(const std::unordered_map<Key, std::string>& table, Key key) {
  static const std::string unknown;
  const auto found = table.find(key);
  return found != table.end() ? found->second : unknown;
}

bool names_a_type(check::Type type) {
  return type.is(check::TypeKind::Named) ||
         std::any_of(type->arguments.begin(), type->arguments.end(), names_a_type);
}

/// Whether it is one that the user may write a module for, and that module would need a declared type.
bool lends_types(const check::EffectDeclaration& effect) {
  return std::any_of(effect.operations.begin(), effect.operations.end(),
                     [](const check::Member& operation) { return names_a_type(operation.type); }) &&
         !check::is_capability(effect.name);
}

bool is_performed(const check::EffectDeclaration& effect, const core::Program& program) {
  const auto performs = [&](const core::Mention& mention) {
    return mention.kind == core::Kind::Operation &&
           std::any_of(effect.operations.begin(), effect.operations.end(),
                       [&](const check::Member& operation) { return operation.name == mention.name; });
  };
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!definition->holds(core::Kind::Operation)) continue;
      if (std::any_of(definition->mentions.begin(), definition->mentions.end(), performs)) return true;
    }
  }
  return false;
}

std::vector<const check::EffectDeclaration*> effects_with_types(const core::Program& program) {
  std::vector<const check::EffectDeclaration*> effects;
  for (const check::EffectDeclaration& effect : program.types->effects) {
    if (lends_types(effect) && is_performed(effect, program)) effects.push_back(&effect);
  }
  return effects;
}

}  // namespace

Names::Names(const core::Program& program, const Merges& merges) {
  const auto place_chapter = [&](Name chapter) {
    if (!modules_.contains(chapter)) place(chapter, module_name(chapter.text()), merges);
  };
  if (program.opening) modules_[program.opening.chapter()] = kMainModule;
  defined_[kMainModule] = {"main", "echo"};
  definitions_.reserve(program.places->size());
  for (const auto& file : program.files) {
    throw_if_cancelled();
    for (const core::DefinitionPtr& definition : file->definitions) {
      place_chapter(definition->id.chapter());
      definitions_[definition->id] =
          claim(defined_[module_of(definition->id)], value_name(definition->name().text()));
    }
  }
  for (const check::TypeDeclaration& type : program.types->all) place_chapter(type.item.chapter());
  for (const check::EffectDeclaration* effect : effects_with_types(program)) place_types_of(*effect, program);
  for (const check::TypeDeclaration& type : program.types->all) {
    std::string name = type_name(type.name.text());
    const std::string& module = type_modules_.try_emplace(type.name, module_of(type.item)).first->second;
    const auto namesake = spellings_.find(lower_case(name));
    if (namesake != spellings_.end() && namesake->second == name && name != module && !merges.contains(name))
      name += '_';
    types_[type.name] = claim(defined_[module], name);
    of_types_ = mix(of_types_, fingerprint_of(types_[type.name]), fingerprint_of(module));
  }
}

void Names::place(Name chapter, const std::string& module, const Merges& merges) {
  const std::string& spelled = spellings_.try_emplace(lower_case(module), module).first->second;
  const auto merged = merges.find(spelled);
  modules_[chapter] = merged != merges.end() ? merged->second : spelled;
}

void Names::place_types_of(const check::EffectDeclaration& effect, const core::Program& program) {
  const std::string module = module_of_effect(effect.name.text() + " types");
  std::vector<check::Type> pending;
  for (const check::Member& operation : effect.operations) pending.push_back(operation.type);
  while (!pending.empty()) {
    const check::Type type = pending.back();
    pending.pop_back();
    pending.insert(pending.end(), type->arguments.begin(), type->arguments.end());
    const check::TypeDeclaration* declared =
        type.is(check::TypeKind::Named) ? program.type(type->name) : nullptr;
    if (declared == nullptr || !type_modules_.try_emplace(type->name, module).second) continue;
    for (const check::Type field : core::all_field_types(*declared)) pending.push_back(field);
  }
}

const std::string& Names::module_of_type(Name type) const { return found_in(type_modules_, type); }

const std::string& Names::module_of(DefId id) const { return found_in(modules_, id.chapter()); }

const std::string& Names::of_definition(DefId id) const { return found_in(definitions_, id); }

const std::string& Names::of_type(Name type) const { return found_in(types_, type); }

bool Names::defines(const std::string& module, const std::string& name) const {
  const auto found = defined_.find(module);
  return found != defined_.end() && found->second.contains(name);
}

std::string Names::module_of_effect(const std::string& effect) const {
  const std::string name = module_name(effect);
  return spellings_.contains(lower_case(name)) ? name + "Effect" : name;
}

std::shared_ptr<const Names> names(const core::Program& program) {
  Fingerprint stamp = mix(program.ids, program.types->fingerprint, program.opening.index);
  for (const check::EffectDeclaration* effect : effects_with_types(program))
    stamp = mix(stamp, effect->name.index);
  return program.memos->get<Names>(kNames, program.key, stamp, [&] { return Names(program, {}); });
}

}  // namespace codex::roc
