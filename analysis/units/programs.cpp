#include <algorithm>
#include <unordered_set>

#include "units/index.h"
#include "units/layout.h"
#include "units/listings.h"
#include "units/plan.h"
#include "units/workspace.h"

/// From a chapter outwards: the programs that hold it, and their other files.
namespace codex::units {

std::vector<FileId> programs_holding(const db::Snapshot& snapshot, FileId chapter) {
  std::vector<FileId> programs;
  const auto add = [&](FileId root) {
    if (root && std::find(programs.begin(), programs.end(), root) == programs.end()) programs.push_back(root);
  };
  for (const RecipePointer& recipe : recipes_holding(snapshot, chapter)) {
    // A lens shares its `opening` with the other lenses, so its own last chapter names it.
    const bool is_plug = recipe->origin == Recipe::Origin::Plug;
    const FileId entry = is_plug ? FileId{} : plan_of(snapshot, *recipe)->entry;
    add(entry || recipe->files.empty() ? entry : recipe->files.back().file);
  }
  if (summarize(snapshot, chapter)->has_opening && programs.empty()) add(chapter);
  const auto index = index_of(snapshot, *quires_in(snapshot, parent_of(chapter)));
  for (const uint32_t at : index->programs_reaching(chapter)) add(index->files[at]);
  return programs;
}

std::vector<FileId> files_that_may_see(const db::Snapshot& snapshot, FileId chapter, FileId from) {
  const auto index = index_of(snapshot, *quires_in(snapshot, parent_of(from)));
  const bool is_everywhere =
      chapter.is_builtin() || std::ranges::count(kImplicitChapters, stem_of(chapter)) > 0;
  std::vector<FileId> files = index->reached_from(is_everywhere ? std::vector<bool>(index->files.size(), true)
                                                                : index->reaching({chapter}));
  // A listed unit holds the chapter if it holds any file that reaches it.
  const std::unordered_set<FileId> known(files.begin(), files.end());
  const auto add_listed = [&](const std::shared_ptr<const Recipes>& recipes) {
    for (const Recipe& recipe : recipes->all) {
      const auto leads_there = [&](const Ingredient& one) {
        return one.file == chapter || known.contains(one.file);
      };
      if (!chapter.is_builtin() && std::none_of(recipe.files.begin(), recipe.files.end(), leads_there))
        continue;
      for (const Ingredient& ingredient : recipe.files) files.push_back(ingredient.file);
    }
  };
  add_listed(project_recipes(snapshot, parent_of(from)));
  if (const FileId checkout = quires_in(snapshot, parent_of(from))->checkout)
    add_listed(plug_recipes(snapshot, checkout));
  for (const RecipePointer& recipe : recipes_holding(snapshot, chapter)) {
    for (const Ingredient& ingredient : recipe->files) files.push_back(ingredient.file);
  }
  std::unordered_set<FileId> seen;
  std::erase_if(files, [&](FileId file) { return !seen.insert(file).second; });
  return files;
}

}  // namespace codex::units
