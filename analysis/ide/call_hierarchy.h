#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"
#include "ide/name_kind.h"

namespace codex::ide {

/// A definition, method, operation or builtin. The start of its name finds it again.
struct Callable {
  std::string name;
  NameKind kind = NameKind::Function;
  std::string chapter;
  FileId file;
  Span span;
  Span name_span;
};

/// A mention counts as a call: a constant runs at each, and a function that is passed on runs later.
struct Calls {
  Callable other;
  /// In the caller's file.
  std::vector<Span> mentions = {};
};

std::optional<Callable> callable_at(const db::Snapshot& snapshot, FileId file, uint32_t offset);
std::vector<Calls> callers_of(const db::Snapshot& snapshot, FileId file, uint32_t offset);
std::vector<Calls> callees_of(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
