#include "roc/emit/emit.h"

#include <algorithm>

#include "base/threads.h"
#include "roc/emit/modules.h"
#include "roc/rewrite/pipeline.h"

namespace codex::roc {
namespace {

/// A library keeps the types of its own file, used or not.
bool keeps_type(const Emitter& emitter, const check::TypeDeclaration& type, bool whole) {
  const core::Program& program = emitter.program();
  const bool is_root =
      whole ? !type.item.file().is_builtin() : !program.opening && type.item.file() == program.library;
  return is_root && type.form != check::TypeDeclaration::Form::Unit &&
         !is_tuple(check::Type::named(type.name, std::vector<check::Type>(type.parameters.size()))) &&
         !emitter.calling({}).types().unwritable_part(check::Type::named(type.name));
}

ModuleSet gather(const Emitter& emitter, const EmitOptions& options, std::vector<Refusal>& refusals) {
  std::vector<const core::Definition*> reached;
  for (const auto& file : emitter.program().files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (emitter.closure().reached(definition->id)) reached.push_back(definition.get());
    }
  }
  std::vector<std::shared_ptr<const Written>> written(reached.size());
  parallel_for(reached.size(), [&](size_t at) { written[at] = emitter.definition(*reached[at]); });
  ModuleSet modules(emitter, options.prose);
  for (size_t at = 0; at < reached.size(); ++at) {
    emitter.append_refusals(*written[at], refusals);
    modules.add_definition(*reached[at], written[at]);
  }
  for (const check::TypeDeclaration& type : emitter.program().types->all) {
    if (keeps_type(emitter, type, options.whole)) modules.add_type(type.name);
  }
  modules.add_entry();
  return modules;
}

}  // namespace

EmittedDefinition emit_definition(const core::Program& program, DefId id, const EmitOptions& options) {
  const Emitter emitter(rewritten(program, options.whole), options.whole);
  const core::Definition* definition = emitter.program().find(id);
  if (definition == nullptr) return {};
  const auto written = emitter.definition(*definition);
  EmittedDefinition emitted{.signature = written->signature};
  emitter.append_refusals(*written, emitted.refusals);
  if (emitted.refusals.empty() && !definition->broken) {
    append_item(emitted.text, emitted.mappings, *written,
                options.prose && !definition->is_derived() ? options.prose(id) : "", "");
  }
  return emitted;
}

std::vector<Module> emit_excerpt(const core::Program& program, DefId id) {
  const Emitter emitter(rewritten(program, false), false);
  const core::Definition* definition = emitter.program().find(id);
  if (definition == nullptr) return {};
  const auto written = emitter.definition(*definition);
  if (!written->refusals.empty() || definition->broken) return {};
  ModuleSet modules(emitter, {});
  for (const core::Mention& mention : definition->mentions) {
    const core::Definition* callee = emitter.program().find(mention.definition);
    if (callee != nullptr && callee != definition)
      modules.add_signature(*callee, *emitter.definition(*callee));
  }
  modules.add_definition(*definition, written);
  return modules.modules();
}

EmittedUnit emit_unit(const core::Program& program, const EmitOptions& options) {
  Emitter emitter(rewritten(program, options.whole), options.whole);
  EmittedUnit unit;
  const ModuleSet modules = gather(emitter, options, unit.refusals);
  if (!unit.refusals.empty()) return unit;
  if (const Merges merges = modules.cycles(); merges.empty()) {
    unit.modules = modules.modules();
  } else {
    emitter.merge_modules(merges);
    unit.modules = gather(emitter, options, unit.refusals).modules();
  }
  add_runtime(unit.modules);
  return unit;
}

std::vector<Refusal> file_refusals(const core::Program& program, FileId file, const EmitOptions& options) {
  const Emitter emitter(rewritten(program, options.whole), options.whole);
  const core::File* found = emitter.program().file(file);
  return found != nullptr ? emitter.refusals_in(*found) : std::vector<Refusal>{};
}

}  // namespace codex::roc
