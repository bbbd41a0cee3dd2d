#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "units/assemble.h"
#include "units/index.h"
#include "units/layout.h"
#include "units/missing_names.h"
#include "units/plan.h"
#include "units/workspace.h"

/// The order of docs/workspaces.md.
namespace codex::units {
namespace {

constexpr db::Query kListings("listings");
constexpr db::Query kSupplyingProgram("supplying-program");

using RecipePointer = std::shared_ptr<const Recipe>;

Recipe lone(FileId file) { return {Recipe::Origin::File, {}, file, {{file}}}; }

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

/// Best first. A project's unit also holds what its files cite.
std::vector<RecipePointer> recipes_holding(const db::Snapshot& snapshot, FileId file) {
  const auto listings = listings_of(snapshot, file);
  std::vector<RecipePointer> recipes = listings->in_project;
  for (const Recipe& recipe : listings->project->all) {
    if (!listings->in_project.empty() || summarize(snapshot, file)->has_opening) break;
    if (plan_of(snapshot, recipe)->positions.contains(file)) recipes.emplace_back(listings->project, &recipe);
  }
  recipes.insert(recipes.end(), listings->in_checkout.begin(), listings->in_checkout.end());
  return recipes;
}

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

bool declares(const db::Snapshot& snapshot, FileId file, Name name) {
  const auto summary = summarize(snapshot, file);
  return std::any_of(summary->symbols.begin(), summary->symbols.end(),
                     [&](const Symbol& symbol) { return symbol.name == name; });
}

/// Of the programs that reach `file`, the first that supplies the most names. Asking for all of them would
/// lose the program at every half-typed name.
FileId best_program(const db::Snapshot& snapshot, const Index& index, FileId file,
                    const std::vector<Name>& names) {
  std::vector<uint32_t> programs;
  const std::vector<bool> reaches_file = index.reaching({file});
  for (uint32_t at = 0; at < index.files.size(); ++at) {
    if (reaches_file[at] && index.skims[at]->has_opening) programs.push_back(at);
  }
  if (programs.empty()) return {};
  std::vector<size_t> supplied(programs.size());
  for (const Name name : names) {
    std::vector<FileId> suppliers = index.may_declare(snapshot, name.text());
    std::erase_if(suppliers, [&](FileId supplier) {
      const std::vector<bool> reaches = index.reaching({supplier});
      return std::none_of(programs.begin(), programs.end(), [&](uint32_t at) { return reaches[at]; }) ||
             !declares(snapshot, supplier, name);
    });
    const std::vector<bool> reaches = index.reaching(suppliers);
    for (size_t one = 0; one < programs.size(); ++one) supplied[one] += reaches[programs[one]] ? 1 : 0;
  }
  const auto best = std::max_element(supplied.begin(), supplied.end());
  return *best > 0 ? index.files[programs[best - supplied.begin()]] : FileId{};
}

FileId supplying_program(const Unit& alone, FileId file) {
  const db::Snapshot& snapshot = alone.snapshot;
  const auto quires = quires_in(snapshot, parent_of(file));
  if ((!quires->checkout && !quires->home) || summarize(snapshot, file)->has_opening) return {};
  const std::vector<Name> names = missing_names(alone);
  if (names.empty()) return {};
  const auto index = index_of(snapshot, *quires);
  Fingerprint stamp = index->stamp;
  for (const auto& [open, text] : snapshot.inputs().overlays) {
    if (open != file && index->positions.contains(open))
      stamp += mix(open.index, summarize(snapshot, open)->names);
  }
  for (const Name name : names) stamp = mix(stamp, name.index);
  return *snapshot.memos().get<FileId>(kSupplyingProgram, file.index, stamp,
                                       [&] { return best_program(snapshot, *index, file, names); });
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
  const std::string& fault = listings_of(snapshot, file)->project->fault;
  if (!fault.empty()) unit->faults.insert(unit->faults.begin(), fault);
  return unit;
}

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
  const std::vector<bool> reaches = index->reaching({chapter});
  for (uint32_t at = 0; at < index->files.size(); ++at) {
    if (reaches[at] && index->skims[at]->has_opening) add(index->files[at]);
  }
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
  for (const RecipePointer& recipe : listings_of(snapshot, chapter)->in_checkout) {
    for (const Ingredient& ingredient : recipe->files) files.push_back(ingredient.file);
  }
  std::unordered_set<FileId> seen;
  std::erase_if(files, [&](FileId file) { return !seen.insert(file).second; });
  return files;
}

}  // namespace codex::units
