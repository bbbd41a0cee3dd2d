#include <algorithm>

#include "units/assemble.h"
#include "units/layout.h"
#include "units/listings.h"
#include "units/supplying_program.h"

/// The order of docs/workspaces.md.
namespace codex::units {
namespace {

Recipe lone(FileId file) { return {Recipe::Origin::File, {}, file, {{file}}}; }

/// One root may enter several bundles; the one that holds `file` is meant.
std::shared_ptr<Unit> unit_of_root(const db::Snapshot& snapshot, FileId root, FileId file) {
  const std::vector<RecipePointer> recipes = recipes_holding(snapshot, root);
  auto found = std::find_if(recipes.begin(), recipes.end(),
                            [&](const RecipePointer& recipe) { return recipe->find(file) != nullptr; });
  if (found == recipes.end()) found = recipes.begin();
  std::shared_ptr<Unit> unit =
      found != recipes.end() ? assemble(snapshot, **found, root) : assemble(snapshot, lone(root), root);
  if (unit->file(file) != nullptr) unit->subject = file;
  return unit;
}

std::shared_ptr<Unit> choose_unit(const db::Snapshot& snapshot, FileId file) {
  const auto& picked = snapshot.inputs().picked_programs;
  if (const auto found = picked.find(file); found != picked.end()) {
    std::shared_ptr<Unit> unit = unit_of_root(snapshot, found->second, file);
    if (unit->file(file) != nullptr) return unit;
  }
  if (const auto recipes = recipes_holding(snapshot, file); !recipes.empty())
    return assemble(snapshot, *recipes[0], file);
  std::shared_ptr<Unit> alone = assemble(snapshot, lone(file), file);
  if (const FileId program = supplying_program(*alone, file)) {
    std::shared_ptr<Unit> unit = unit_of_root(snapshot, program, file);
    if (unit->file(file) != nullptr) return unit;
  }
  return alone;
}

}  // namespace

std::shared_ptr<const Unit> unit_for(const db::Snapshot& snapshot, FileId file, FileId root) {
  std::shared_ptr<Unit> unit = root ? unit_of_root(snapshot, root, file) : choose_unit(snapshot, file);
  const auto project = project_recipes(snapshot, parent_of(file));
  if (!project->fault.empty()) unit->faults.insert(unit->faults.begin(), project->fault);
  return unit;
}

}  // namespace codex::units
