#include "roc/emit/modules.h"

#include <algorithm>
#include <utility>

#include "base/embedded.h"
#include "base/format.h"
#include "base/graph.h"
#include "roc/emit/boxed_types.h"
#include "roc/emit/definition_writer.h"
#include "roc/emit/type_writer.h"
#include "roc/spelling.h"
#include "roc/store/plan.h"

namespace codex::roc {

void ModuleSet::note_uses(const std::string& module, const Written& written) {
  contents_[module].imports.insert(written.modules.begin(), written.modules.end());
  for (const Name type : written.types) add_type(type);
}

void ModuleSet::add_definition(const core::Definition& definition, std::shared_ptr<const Written> written) {
  const std::string& module = emitter_.names().module_of(definition.id);
  note_uses(module, *written);
  contents_[module].definitions.push_back(
      {definition.is_derived() || definition.name_span.size() == 0 ? DefId{} : definition.id,
       std::move(written)});
}

void ModuleSet::add_signature(const core::Definition& definition, const Written& written) {
  add_definition(definition,
                 std::make_shared<const Written>(
                     Written{.text = written.signature, .modules = written.modules, .types = written.types}));
}

void ModuleSet::add_type(Name type) {
  const core::Program::Types& types = *emitter_.program().types;
  for (std::vector<Name> pending = {type}; !pending.empty();) {
    const uint32_t place = types.by_name.at(pending.back());
    pending.pop_back();
    const check::TypeDeclaration& declared = types.all[place];
    Contents& contents = contents_[emitter_.names().module_of_type(declared.name)];
    if (contents.types.contains(place)) continue;
    const auto written = std::make_shared<const Written>(
        write_declaration(declared, emitter_.calling(emitter_.closure().state()), emitter_.names()));
    contents.types[place] = {
        declared.item.name() == declared.name && declared.item != store_id(declared.name, DefKind::Type)
            ? declared.item
            : DefId{},
        written};
    contents.imports.insert(written->modules.begin(), written->modules.end());
    pending.insert(pending.end(), written->types.begin(), written->types.end());
  }
}

void ModuleSet::add_boxed_types(const std::vector<const core::Definition*>& definitions) {
  const Calling calling = emitter_.calling(emitter_.closure().state());
  for (const core::Definition* definition : definitions) {
    collect_boxed_types(*definition, calling, contents_[emitter_.names().module_of(definition->id)].boxed);
    if (emitter_.program().opening) collect_boxed_types(*definition, calling, contents_[kMainModule].boxed);
  }
  for (auto& [module, contents] : contents_) {
    if (contents.boxed.empty()) continue;
    const auto written =
        std::make_shared<const Written>(write_boxed_types(contents.boxed, module, calling, emitter_.names()));
    note_uses(module, *written);
    contents.definitions.insert(contents.definitions.begin(), {{}, written});
  }
}

void ModuleSet::add_entry() {
  const core::Program& program = emitter_.program();
  if (const core::Definition* opening = program.find(program.opening)) {
    const auto main =
        std::make_shared<const Written>(write_main(*opening, emitter_.calling(emitter_.closure().state()),
                                                   emitter_.names(), !contents_[kMainModule].boxed.empty()));
    note_uses(kMainModule, *main);
    contents_[kMainModule].definitions.push_back({{}, main});
  }
}

void ModuleSet::add_skeletons() {
  for (const check::EffectDeclaration& effect : emitter_.program().types->effects) {
    const std::string module = emitter_.names().module_of_effect(effect.name.text());
    const auto imports_it = [&](const auto& entry) { return entry.second.imports.contains(module); };
    if (std::any_of(contents_.begin(), contents_.end(), imports_it)) add_skeleton(effect, module);
  }
}

void ModuleSet::add_skeleton(const check::EffectDeclaration& effect, const std::string& module) {
  contents_[module].is_skeleton = true;
  for (const check::Member& operation : effect.operations) {
    const auto written = std::make_shared<const Written>(
        write_operation(effect, operation, emitter_.calling(emitter_.closure().state()), emitter_.names()));
    note_uses(module, *written);
    contents_[module].definitions.push_back({{}, written});
  }
}

Merges ModuleSet::cycles() const {
  std::vector<std::string> names;
  for (const auto& [name, contents] : contents_) names.push_back(name);
  Graph graph(names.size());
  for (uint32_t from = 0; from < names.size(); ++from) {
    const Contents& contents = contents_.at(names[from]);
    for (uint32_t to = 0; to < names.size(); ++to) {
      // No module can import the app, so one that needs to is in a cycle with it.
      const bool is_edge = names[from] == kMainModule || contents.imports.contains(names[to]);
      if (is_edge && !contents.is_skeleton) graph[from].push_back(to);
    }
  }
  Merges merges;
  for (const std::vector<uint32_t>& component : components(graph)) {
    // In this order `main` comes after every capitalised name.
    const std::string& last = names[component.back()];
    const std::string& into = last == kMainModule ? last : names[component[0]];
    for (const uint32_t member : component) {
      if (names[member] != into) merges[names[member]] = into;
    }
  }
  return merges;
}

void append_item(std::string& text, std::vector<Mapping>& mappings, const Written& written,
                 std::string_view prose, std::string_view indent) {
  text += doc_comment(prose, indent);
  const auto start = static_cast<uint32_t>(text.size());
  std::vector<uint32_t> line_starts = {0};
  text += indent;
  for (uint32_t at = 0; at < written.text.size(); ++at) {
    text += written.text[at];
    if (written.text[at] != '\n') continue;
    text += indent;
    line_starts.push_back(at + 1);
  }
  text += '\n';
  const auto moved = [&](uint32_t offset) {
    const auto lines = std::upper_bound(line_starts.begin(), line_starts.end(), offset) - line_starts.begin();
    return start + offset + static_cast<uint32_t>(lines) * static_cast<uint32_t>(indent.size());
  };
  for (const Mapping& mapping : written.mappings)
    mappings.push_back({{moved(mapping.roc.begin), moved(mapping.roc.end)}, mapping.codex});
}

Module ModuleSet::render(const std::string& name, const Contents& contents) const {
  Module module{.file_name = name + ".roc", .is_replaceable = contents.is_skeleton};
  for (const std::string& import : contents.imports) {
    if (import != kMainModule) module.text += fmt::format("import {}\n", import);
  }
  const bool is_wrapped = name != kMainModule;
  if (is_wrapped) module.text += fmt::format("{}{} :: [].{{\n", module.text.empty() ? "" : "\n", name);
  bool is_first = is_wrapped || module.text.empty();
  const auto append = [&](const Item& item) {
    if (!std::exchange(is_first, false)) module.text += '\n';
    append_item(module.text, module.mappings, *item.written,
                item.documented && prose_ ? prose_(item.documented) : "", is_wrapped ? "\t" : "");
  };
  for (const auto& [place, item] : contents.types) append(item);
  for (const Item& item : contents.definitions) append(item);
  if (is_wrapped) module.text += "}\n";
  return module;
}

std::vector<Module> ModuleSet::modules() const {
  std::vector<Module> all;
  for (const auto& [name, contents] : contents_)
    all.insert(name == kMainModule ? all.begin() : all.end(), render(name, contents));
  return all;
}

void add_runtime(std::vector<Module>& modules) {
  constexpr std::string_view kImport = "import ";
  for (size_t at = 0; at < modules.size(); ++at) {
    for (size_t line = 0; modules[at].text.compare(line, kImport.size(), kImport) == 0;) {
      const size_t name = line + kImport.size();
      line = modules[at].text.find('\n', line) + 1;
      const std::string file_name = modules[at].text.substr(name, line - 1 - name) + ".roc";
      const EmbeddedFile* file = find_embedded("roc/runtime/" + file_name);
      const auto is_it = [&](const Module& module) { return module.file_name == file_name; };
      if (file == nullptr || std::any_of(modules.begin(), modules.end(), is_it)) continue;
      modules.push_back({.file_name = file_name,
                         .text = std::string(file->text),
                         .is_replaceable = file_name == "Machine.roc"});
    }
  }
}

}  // namespace codex::roc
