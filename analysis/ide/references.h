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

struct FileInUnit {
  std::shared_ptr<const units::Unit> unit;
  const syntax::ParsedFile* file = nullptr;
};

/// The files that share a program with the cursor's entity and hold `word`: those of its unit in order, then
/// the rest of the workspace's in path order.
std::vector<FileInUnit> files_holding(const Cursor& cursor, std::string_view word);

/// Those of the cursor's entity, in the same order.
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
