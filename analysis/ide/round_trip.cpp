#include "ide/round_trip.h"

#include "roc/emit/names.h"

namespace codex::ide {

roc::ReadBack read_unit_back(const UnitView& view, const std::vector<roc::Module>& modules) {
  std::string root = roc::kMainModule;
  const core::File* library = view.program.opening ? nullptr : view.program.file(view.program.library);
  if (library != nullptr && !library->definitions.empty())
    root = roc::names(view.program)->module_of(library->definitions.back()->id);
  return roc::read_back(modules, root + ".roc");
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
