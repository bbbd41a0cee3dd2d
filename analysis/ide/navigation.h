#pragma once

#include <vector>

#include "db/snapshot.h"

namespace codex::ide {

/// Where the name at the offset is declared; on a `cites` line, the chapter. An ambiguous name has several,
/// and one that lacks its cite leads to the chapter that would supply it.
std::vector<Location> definitions_at(const db::Snapshot& snapshot, FileId file, uint32_t offset);

/// Where the types in the name's type are declared: for a function, those of its result if it has any.
std::vector<Location> type_definitions_at(const db::Snapshot& snapshot, FileId file, uint32_t offset);

struct ChapterLink {
  Span span;
  FileId target;
};

/// One on the chapter's name in each cite that resolves.
std::vector<ChapterLink> chapter_links(const db::Snapshot& snapshot, FileId file);

}  // namespace codex::ide
