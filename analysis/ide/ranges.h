#pragma once

#include <vector>

#include "db/snapshot.h"

namespace codex::ide {

struct Fold {
  enum class Kind : uint8_t { Code, Region, Prose, Cites };

  uint32_t first_line = 0;
  uint32_t last_line = 0;
  Kind kind = Kind::Code;
};

/// Chapters, sections, declarations, blocks, prose and runs of cites: the outermost that starts on each line.
std::vector<Fold> folds(const db::Snapshot& snapshot, FileId file);

/// Ever larger spans around the offset, from the name there to the chapter.
std::vector<Span> selections(const db::Snapshot& snapshot, FileId file, uint32_t offset);

/// The lines of prose, without their indent, in order.
std::vector<Span> prose_lines(const SourceText& source, Span within);

}  // namespace codex::ide
