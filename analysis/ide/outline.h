#pragma once

#include <string>
#include <vector>

#include "db/snapshot.h"
#include "ide/name_kind.h"

namespace codex::ide {

struct Heading {
  std::string name;
  NameKind kind = NameKind::Chapter;
  Span span;
  Span name_span;
  /// Its type as written, on one line.
  std::string detail = {};
  std::vector<Heading> children = {};
};

/// Chapters, their sections, their declarations, and the members of those.
std::vector<Heading> outline(const db::Snapshot& snapshot, FileId file);

struct FoundSymbol {
  std::string name;
  NameKind kind = NameKind::Function;
  std::string chapter;
  Location location;
};

/// The declarations of the workspace and the open files that best match the query, best first.
std::vector<FoundSymbol> workspace_symbols(const db::Snapshot& snapshot, std::string_view query);

}  // namespace codex::ide
