#include "base/format.h"
#include "units/layout.h"
#include "units/recipe.h"
#include "units/rows.h"

namespace codex::units {
namespace {

constexpr db::Query kProjectFileQuery("project-file");
constexpr db::Query kManifest("manifest");

void add_row(const db::Snapshot& snapshot, FileId base, const Row& row, Recipe& recipe) {
  const FileId file = find_path(snapshot, base, row.text);
  if (!file) {
    recipe.faults.push_back(fmt::format("line {} of `{}` lists `{}`, which does not exist", row.number,
                                        path_from(base, recipe.source), row.text));
  } else if (recipe.find(file) == nullptr) {
    recipe.files.push_back({file});
  }
}

Recipes read_project(const db::Snapshot& snapshot, FileId file) {
  Recipes recipes;
  const FileId home = parent_of(file);
  const auto source = snapshot.text(file);
  const auto note_fault = [&](const Row& row, std::string_view what) {
    if (recipes.fault.empty())
      recipes.fault = fmt::format("line {} of `{}` {}", row.number, kProjectFile, what);
  };
  if (source->fault() != SourceText::Fault::None)
    recipes.fault = fmt::format("`{}` {}", kProjectFile, source->cause());
  for (const Row& row : rows_of(*source)) {
    if (folded(row.first_word) == "unit" && !is_codex_name(row.text)) {
      if (row.rest.empty()) note_fault(row, "gives its unit no name");
      for (const Recipe& earlier : recipes.all) {
        if (earlier.name == row.rest) note_fault(row, fmt::format("repeats the unit `{}`", row.rest));
      }
      recipes.all.push_back({Recipe::Origin::Project, std::string(row.rest), file, {}});
    } else if (!is_codex_name(row.text)) {
      note_fault(row, "is neither `unit NAME` nor the path of a .codex file");
    } else if (recipes.all.empty()) {
      note_fault(row, "lists a file before any `unit NAME` line");
    } else {
      add_row(snapshot, home, row, recipes.all.back());
    }
  }
  return recipes;
}

}  // namespace

std::shared_ptr<const Recipes> project_recipes(const db::Snapshot& snapshot, FileId folder) {
  return snapshot.memos().get<Recipes>(kProjectFileQuery, folder.index, layout_stamp(snapshot), [&] {
    const FileId file = nearest_file(snapshot, folder, kProjectFile);
    if (file && parent_of(file) != folder) return project_recipes(snapshot, parent_of(file));
    return std::make_shared<const Recipes>(file ? read_project(snapshot, file) : Recipes{});
  });
}

std::shared_ptr<const Recipe> manifest_recipe(const db::Snapshot& snapshot, const Quire& quire) {
  const FileId checkout = quire.base;
  return snapshot.memos().get<Recipe>(
      kManifest, mix(checkout.index, fingerprint_of(quire.path)), layout_stamp(snapshot), [&] {
        const FileId found = find_path(snapshot, checkout, quire.path);
        const FileId manifest = found ? found : child_of(checkout, quire.path);
        Recipe recipe{Recipe::Origin::Manifest, "the compiler", manifest, {}};
        const auto source = snapshot.text(manifest);
        if (source->fault() != SourceText::Fault::None) {
          recipe.faults.push_back(fmt::format("`{}` {}", path_from(checkout, manifest), source->cause()));
        }
        for (const Row& row : rows_of(*source)) add_row(snapshot, checkout, row, recipe);
        return recipe;
      });
}

}  // namespace codex::units
