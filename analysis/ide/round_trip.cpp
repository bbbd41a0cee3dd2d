#include "ide/round_trip.h"

#include "base/format.h"
#include "roc/emit/names.h"

namespace codex::ide {

roc::ReadBack read_unit_back(const UnitView& view, const std::vector<roc::Module>& modules) {
  std::string root = roc::kMainModule;
  const core::File* library = view.program.opening ? nullptr : view.program.file(view.program.library);
  if (library != nullptr && !library->definitions.empty())
    root = roc::names(view.program)->module_of(library->definitions.back()->id);
  return roc::read_back(modules, root + ".roc");
}

roc::ReadBack read_definition_back(const UnitView& view, const core::Definition& definition) {
  const std::vector<roc::Module> modules = roc::emit_excerpt(view.program, definition.id);
  if (modules.empty()) return {};
  const auto names = roc::names(view.program);
  roc::KnownEffects effects;
  for (const core::Mention& mention : definition.mentions) {
    const core::Definition* callee = view.program.find(mention.definition);
    if (callee == nullptr) continue;
    std::vector<std::string>& labels =
        effects[fmt::format("{}.{}", names->module_of(callee->id), names->of_definition(callee->id))];
    for (const check::Label& label : check::signature_of(callee->type, callee->arity).row.labels) {
      const bool is_console = label.name.text().starts_with("Console");
      if (is_console || threading::absorbs(view.closure->state_of(callee->id), label.name))
        labels.push_back(label.name.text());
    }
  }
  return roc::read_excerpt(modules, effects);
}

UnitView view_of_returned(FileId file, std::string codex) {
  db::Database database;
  database.set_overlay(file, std::move(codex));
  return {database.snapshot(), file, file};
}

DefId returned_definition(const UnitView& view, DefId id, const UnitView& returned) {
  const auto before = roc::names(view.program);
  const auto after = roc::names(returned.program);
  for (const core::DefinitionPtr& definition : returned.program.file(returned.file)->definitions) {
    const bool is_in_module = before->module_of(id) == roc::kMainModule ||
                              after->module_of(definition->id) == before->module_of(id);
    if (is_in_module && after->of_definition(definition->id) == before->of_definition(id))
      return definition->id;
  }
  return {};
}

}  // namespace codex::ide
