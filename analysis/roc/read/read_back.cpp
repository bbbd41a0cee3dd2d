#include "roc/read/read_back.h"

#include <algorithm>

#include "base/format.h"
#include "base/fuel.h"
#include "roc/read/body_reader.h"
#include "roc/read/doors.h"
#include "roc/read/print.h"
#include "roc/read/sources.h"
#include "roc/read/stages.h"

namespace codex::roc {
namespace {

using namespace read;

void read_bodies(Program& program, Scope& scope, const std::optional<Accessors>& accessors) {
  const size_t written = program.definitions.size();
  // Reading one may add a helper of the Prelude.
  for (size_t index = 0; index < program.definitions.size(); ++index) {
    if (scope.source_of(index) == nullptr || (accessors && accessors->operations.contains(index))) continue;
    program.types.refuel();
    try {
      BodyReader(program, scope, index).read(*scope.source_of(index));
    } catch (const OutOfFuel&) {
      refuse(program.definitions[index].place, "this definition is too large to read");
    } catch (const Problem&) {
      if (index < written) throw;
      const Definition& helper = program.definitions[index];
      refuse(helper.place, fmt::format("`Prelude.{}`, used like this, has no Codex form", helper.name));
    }
  }
}

/// With no `accessors`, a store stays as it is written.
void translate(Program& program, Scope& scope, const std::optional<Accessors>& accessors) {
  read_bodies(program, scope, accessors);
  find_operations(program);
  keep_machine(program);
  if (program.state != threading::State::None) unthread(program, threading::name_of(program.state));
  undo_turns(program);
  find_opening(program);
  name_wrapping(program);
  infer_effects(program);
  fold_temporaries(program);
  if (accessors) {
    open_store(program, *accessors);
    fold_temporaries(program);
  }
  tidy(program);
  if (!program.is_excerpt) {
    protect_writes(program);
    tidy(program);
  }
  restore_objects(program);
  name_nothing(program);
  choose_names(program);
}

template <class Read>
ReadBack reading(const Read& read) {
  Sources sources;
  try {
    return {read(sources), std::nullopt};
  } catch (const Problem& problem) {
    return {{}, sources.locate(problem)};
  } catch (const OutOfFuel&) {
    return {{}, sources.locate({false, {}, "a definition or type of this program is too large to read"})};
  }
}

std::string read_unit(const Sources& sources, const std::string& root, bool opens_store = true) {
  Program program(sources.bytes(), sources.state());
  Scope scope(program, sources.modules());
  program.root = program.entry ? program.definitions[*program.entry].module : root;
  try {
    translate(program, scope, opens_store ? find_accessors(program, scope) : std::nullopt);
  } catch (const KeepsStore&) {
    return read_unit(sources, root, false);
  }
  const bool names_device = std::any_of(program.given_effects.begin(), program.given_effects.end(),
                                        [](const auto& given) { return given.second == "Device"; });
  if (program.is_kernel() && !names_device)
    refuse({}, "Codex computes in 32 bits only where a function takes the Device");
  return print_unit(program);
}

}  // namespace

SiblingReader among(const std::vector<Module>& modules) {
  return [&modules](const std::string& file_name) {
    const auto found = std::find_if(modules.begin(), modules.end(),
                                    [&](const Module& module) { return module.file_name == file_name; });
    return found != modules.end() ? SourceText::from_bytes(found->text)
                                  : SourceText::faulty(SourceText::Fault::Missing, "does not exist");
  };
}

std::string ReadFault::text() const {
  return fmt::format("{}:{}:{}: {}: {}", file_name, line, column, is_error ? "error" : "refused", message);
}

ReadBack read_back(const std::string& root_file_name, const SiblingReader& sibling) {
  return reading([&](Sources& sources) {
    sources.add_with_imports(root_file_name, sibling);
    return read_unit(sources, module_of_file(root_file_name));
  });
}

ReadBack read_back(const std::vector<Module>& modules, const std::string& root_file_name) {
  return reading([&](Sources& sources) {
    for (const Module& module : modules) {
      if (runtime_module(module_of_file(module.file_name)) == nullptr)
        sources.add_with_imports(module.file_name, among(modules));
    }
    return read_unit(sources, module_of_file(root_file_name));
  });
}

ReadBack read_excerpt(const std::vector<Module>& modules, const KnownEffects& effects) {
  return reading([&](Sources& sources) {
    sources.is_excerpt = true;
    for (const Module& module : modules) sources.add_with_imports(module.file_name, among(modules));
    Program program(sources.bytes(), sources.state());
    program.root = "main";
    program.is_excerpt = true;
    Scope scope(program, sources.modules());
    const size_t written = program.definitions.size();
    for (size_t index = 0; index < written; ++index) {
      const Definition& definition = program.definitions[index];
      if (scope.source_of(index) != nullptr || !definition.is_function) continue;
      const auto known =
          effects.find(definition.module + '.' + definition.name.substr(0, definition.name.find('!')));
      for (const std::string& label : known != effects.end() ? known->second : std::vector<std::string>{}) {
        if (is_label(label)) program.given_effects.emplace_back(definition.type, label);
      }
    }
    translate(program, scope, std::nullopt);
    std::string text;
    for (size_t index = 0; index < written; ++index) {
      if (program.definitions[index].body)
        text += (text.empty() ? "" : "\n") + print_definition(program, program.definitions[index]);
    }
    return text;
  });
}

}  // namespace codex::roc
