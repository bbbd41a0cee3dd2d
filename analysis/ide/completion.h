#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"
#include "ide/name_kind.h"

namespace codex::ide {

struct Completion {
  std::string label;
  NameKind kind = NameKind::Keyword;
  /// The type, with its effects.
  std::string detail = {};
  /// The chapter that declares it.
  std::string origin = {};
  std::string prose = {};
  /// The cite that the name needs, to insert at `cite_at`.
  std::string cite = {};
  uint32_t cite_at = 0;
};

struct Completions {
  /// What a completion replaces.
  Span typed;
  /// Best first: by how well the name matches, then by whether its type fits, then by nearness.
  std::vector<Completion> items = {};
  /// More typing may bring names that are not here.
  bool is_partial = false;
};

Completions complete(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
