#include "units/listings.h"

#include "base/format.h"
#include "units/layout.h"
#include "units/plan.h"
#include "units/workspace.h"

namespace codex::units {
namespace {

constexpr db::Query kListings("listings");

RecipePointer compiler_recipe(const db::Snapshot& snapshot, const Quires& quires, FileId folder,
                              FileId file) {
  const Quire* quire = quires.find("Codex");
  const Quire manifest = quire != nullptr && quire->is_manifest
                             ? *quire
                             : Quire{"Codex", quires.checkout, "build/compiler-order.txt", true};
  if (!find_path(snapshot, manifest.base, manifest.path)) {
    // Older checkouts have no manifest: the folder is the list.
    Recipe recipe{Recipe::Origin::Manifest, "the compiler", folder, {}};
    for (const FileId one : codex_files_under(snapshot, folder)) recipe.files.push_back({one});
    return std::make_shared<const Recipe>(std::move(recipe));
  }
  RecipePointer listed = manifest_recipe(snapshot, manifest);
  if (listed->find(file) != nullptr) return listed;
  Recipe recipe = *listed;
  recipe.name += fmt::format(" with {}", stem_of(file));
  recipe.files.push_back({file});
  recipe.faults.push_back(
      fmt::format("`{}` must list every file of the compiler, and lacks this one", manifest.path));
  return std::make_shared<const Recipe>(std::move(recipe));
}

/// The recipes that name a file.
struct Listings {
  std::shared_ptr<const Recipes> project;
  std::vector<RecipePointer> in_project;
  /// The compiler's, then those of plugs.
  std::vector<RecipePointer> in_checkout;
};

Listings compute_listings(const db::Snapshot& snapshot, FileId file) {
  Listings listings{project_recipes(snapshot, parent_of(file)), {}, {}};
  for (const Recipe& recipe : listings.project->all) {
    if (recipe.find(file) != nullptr) listings.in_project.emplace_back(listings.project, &recipe);
  }
  const auto quires = quires_in(snapshot, parent_of(file));
  if (!quires->checkout || is_retired(quires->checkout, file)) return listings;
  if (const FileId compiler = child_of(quires->checkout, "codex/compiler"); is_under(file, compiler)) {
    listings.in_checkout.push_back(compiler_recipe(snapshot, *quires, compiler, file));
  }
  const auto plugs = plug_recipes(snapshot, quires->checkout);
  // A chapter that plugs share must not suffer from one that lacks a file.
  for (const bool is_whole : {true, false}) {
    for (const Recipe& recipe : plugs->all) {
      const Ingredient* ingredient = recipe.faults.empty() == is_whole ? recipe.find(file) : nullptr;
      if (ingredient != nullptr && ingredient->dropped.empty())
        listings.in_checkout.emplace_back(plugs, &recipe);
    }
  }
  return listings;
}

std::shared_ptr<const Listings> listings_of(const db::Snapshot& snapshot, FileId file) {
  return snapshot.memos().get<Listings>(kListings, file.index, layout_stamp(snapshot),
                                        [&] { return compute_listings(snapshot, file); });
}

}  // namespace

std::vector<RecipePointer> recipes_holding(const db::Snapshot& snapshot, FileId file) {
  const auto listings = listings_of(snapshot, file);
  std::vector<RecipePointer> recipes = listings->in_project;
  // A project's unit also holds what its files cite.
  for (const Recipe& recipe : listings->project->all) {
    if (!listings->in_project.empty() || summarize(snapshot, file)->has_opening) break;
    if (plan_of(snapshot, recipe)->positions.contains(file)) recipes.emplace_back(listings->project, &recipe);
  }
  recipes.insert(recipes.end(), listings->in_checkout.begin(), listings->in_checkout.end());
  return recipes;
}

}  // namespace codex::units
