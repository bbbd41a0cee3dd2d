#pragma once

#include <vector>

#include "db/snapshot.h"
#include "ide/name_kind.h"

namespace codex::ide {

/// Within one line.
struct SemanticToken {
  Span span;
  NameKind kind = NameKind::Local;
  bool is_declaration = false;
  bool is_built_in = false;
  bool is_door = false;
  /// A definition that threads a state, where it is declared or called.
  bool is_threaded = false;
};

/// Every resolved name and every line of prose that touches `within`, in order.
std::vector<SemanticToken> semantic_tokens(const db::Snapshot& snapshot, FileId file, Span within);

}  // namespace codex::ide
