#include "roc/read/sources.h"

#include <algorithm>
#include <cctype>

#include "base/format.h"

namespace codex::roc::read {

using threading::State;

std::string module_of_file(std::string_view file_name) {
  file_name.remove_prefix(file_name.find_last_of("/\\") + 1);
  std::string name;
  for (const unsigned char unit : file_name.substr(0, file_name.rfind('.'))) {
    if (std::isalpha(unit) != 0 || (!name.empty() && (std::isdigit(unit) != 0 || unit == '_')))
      name += static_cast<char>(unit);
  }
  return name.empty() ? "main" : name;
}

uint32_t Sources::add_file(std::string name, std::shared_ptr<const SourceText> text) {
  const auto file = static_cast<uint32_t>(files_.size());
  files_.push_back({std::move(name), std::move(text)});
  if (files_.back().text->fault() != SourceText::Fault::None)
    reject({file, 0}, "the file " + files_.back().text->cause());
  return file;
}

size_t Sources::bytes() const {
  size_t all = 0;
  for (const File& file : files_) all += file.text->text().size();
  return all;
}

void Sources::add_with_imports(const std::string& file_name, const SiblingReader& sibling) {
  if (!seen_.insert(module_of_file(file_name)).second) return;
  for (std::vector<uint32_t> pending = {add_file(file_name, sibling(file_name))}; !pending.empty();) {
    const uint32_t file = pending.back();
    pending.pop_back();
    modules_.push_back(parse_whole(file));
    for (const Node& item : modules_.back().items) {
      if (item.is(Syntax::Other)) refuse(item.place, item.text + " has no Codex form");
      if (!item.is(Syntax::Import)) continue;
      if (!item.parts.empty()) refuse(item.place, item.parts[0].text + " has no Codex form");
      if (item.text.find_first_of("./") != std::string::npos)
        refuse(item.place,
               fmt::format("the import of `{}`, from a package or another folder, has no Codex form",
                           item.text));
      if (runtime_module(item.text) != nullptr) {
        note_state(item);
        check_runtime(item.text, sibling);
      } else if (!is_excerpt && seen_.insert(item.text).second) {
        auto imported = sibling(item.text + ".roc");
        if (imported->fault() == SourceText::Fault::Missing)
          reject(item.place, fmt::format("there is no file `{}.roc` beside this one", item.text));
        pending.push_back(add_file(item.text + ".roc", std::move(imported)));
      }
    }
  }
  // What comes back must not depend on who imports whom first.
  std::sort(modules_.begin(), modules_.end(),
            [](const ParsedModule& left, const ParsedModule& right) { return left.name < right.name; });
}

ParsedModule Sources::parse_whole(uint32_t file) const {
  ParsedModule module = parse_file(module_of_file(files_[file].name), text(file), file);
  if (module.is_whole || is_excerpt) return module;
  const bool is_app = module.name[0] >= 'a';
  reject({file, static_cast<uint32_t>(text(file).size())},
         fmt::format("the file ends with no `{}`", is_app ? "main!" : module.name + " :: [].{ }"));
}

void Sources::note_state(const Node& import) {
  for (const State state : {State::Device, State::Mem, State::Machine}) {
    if (import.text != threading::name_of(state) || state_ == state) continue;
    if (state_ != State::None)
      refuse(import.place, fmt::format("a Codex unit has one state, and this program has both {} and {}",
                                       threading::name_of(state_), import.text));
    state_ = state;
  }
}

void Sources::check_runtime(const std::string& name, const SiblingReader& sibling) {
  if (!seen_.insert(name).second) return;
  if (auto theirs = sibling(name + ".roc"); theirs->fault() != SourceText::Fault::Missing) {
    const uint32_t file = add_file(name + ".roc", std::move(theirs));
    if (!is_runtime_text(name, text(file), file)) {
      parse_whole(file);
      refuse({file, 0},
             name == "MachineMedia"
                 ? "a Codex unit cannot hold the Machine's drives and keys"
                 : fmt::format("this is not the runtime's `{}`, so Codex's builtins may not do what it does",
                               name));
    }
  }
  for (const Node& item : runtime_module(name)->items) {
    if (item.is(Syntax::Import) && runtime_module(item.text) != nullptr) check_runtime(item.text, sibling);
  }
}

ReadFault Sources::locate(const Problem& problem) const {
  const File& file = files_[problem.place.file];
  const Position position = file.text->position_of(problem.place.offset, ColumnUnit::CodePoint);
  return {problem.is_error, file.name, position.line + 1, position.column + 1, problem.message};
}

}  // namespace codex::roc::read
