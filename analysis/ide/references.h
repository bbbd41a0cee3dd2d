#pragma once

#include <vector>

#include "ide/occurrences.h"

namespace codex::ide {

/// An entity's occurrences in one item. The unit keeps the item alive.
struct Mentions {
  std::shared_ptr<const units::Unit> unit;
  const syntax::PlacedItem* placed = nullptr;
  std::vector<Occurrence> occurrences;

  Location location(const Occurrence& one) const {
    return {placed->id.file(), one.span.shifted(placed->offset)};
  }
};

/// Those of the cursor's entity: in its unit in order, then in every other file of the workspace that sees
/// it.
std::vector<Mentions> mentions_of(const Cursor& cursor);

struct NameUse {
  Location location;
  bool is_declaration = false;
  /// A declaration, or a store into a field.
  bool is_write = false;
};

std::vector<NameUse> references_at(const db::Snapshot& snapshot, FileId file, uint32_t offset);
/// The same within the one file.
std::vector<NameUse> highlights_at(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
