#include "roc/emit/names.h"

#include "base/fuel.h"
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
  for (const check::TypeDeclaration& type : program.types->all) {
    std::string name = type_name(type.name.text());
    const std::string& module = module_of(type.item);
    const auto namesake = spellings_.find(lower_case(name));
    if (namesake != spellings_.end() && namesake->second == name && name != module) name += '_';
    types_[type.name] = claim(defined_[module], name);
    of_types_ = mix(of_types_, fingerprint_of(types_[type.name]));
  }
}

void Names::place(Name chapter, const std::string& module, const Merges& merges) {
  const std::string& spelled = spellings_.try_emplace(lower_case(module), module).first->second;
  const auto merged = merges.find(spelled);
  modules_[chapter] = merged != merges.end() ? merged->second : spelled;
}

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
  return program.memos->get<Names>(kNames, program.key,
                                   mix(program.ids, program.types->fingerprint, program.opening.index),
                                   [&] { return Names(program, {}); });
}

}  // namespace codex::roc
