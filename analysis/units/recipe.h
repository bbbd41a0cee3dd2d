#pragma once

#include <memory>
#include <string>
#include <vector>

#include "units/quires.h"

namespace codex::units {

struct Ingredient {
  FileId file;
  /// Titles of the sections that the unit leaves out.
  std::vector<std::string> dropped = {};
};

/// The files that a unit starts from; what they cite joins them.
struct Recipe {
  enum class Origin : uint8_t { File, Project, Manifest, Plug };

  Origin origin = Origin::File;
  std::string name;
  /// The file that lists them, or the one file itself.
  FileId source;
  std::vector<Ingredient> files;
  /// Sentences, one for each listed file that does not exist.
  std::vector<std::string> faults = {};

  uint64_t key() const { return mix(source.index, fingerprint_of(name)); }
  const Ingredient* find(FileId file) const;
};

struct Recipes {
  std::vector<Recipe> all;
  /// A sentence on what is wrong with the list as a whole.
  std::string fault;
};

inline const Ingredient* Recipe::find(FileId file) const {
  for (const Ingredient& ingredient : files) {
    if (ingredient.file == file) return &ingredient;
  }
  return nullptr;
}

inline constexpr std::string_view kProjectFile = "codex.project";

/// Query `project-file`: the units of the project file nearest to `folder`.
std::shared_ptr<const Recipes> project_recipes(const db::Snapshot& snapshot, FileId folder);

/// Query `manifest`: the files that a manifest quire lists.
std::shared_ptr<const Recipe> manifest_recipe(const db::Snapshot& snapshot, const Quire& quire);

/// Query `plug-recipes`: each plug's own bundle in name order, then the second bundles.
std::shared_ptr<const Recipes> plug_recipes(const db::Snapshot& snapshot, FileId checkout);

}  // namespace codex::units
