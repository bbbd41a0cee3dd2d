#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"

namespace codex::ide {

struct Renaming {
  /// Each takes the new name.
  std::vector<Location> places;
  /// A sentence on why not; there are then no places.
  std::string refusal = {};
};

/// The one place at the offset, if the name there can be renamed at all.
Renaming prepare_rename(const db::Snapshot& snapshot, FileId file, uint32_t offset);

/// Refuses a name that is no name, is taken, or would change what any other name means.
Renaming rename(const db::Snapshot& snapshot, FileId file, uint32_t offset, std::string_view new_name);

}  // namespace codex::ide
