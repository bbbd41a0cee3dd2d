#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "db/snapshot.h"

namespace codex::core {
struct Program;
}
namespace codex::roc {
struct Refusal;
}

namespace codex::ide {

struct Note {
  Location location;
  std::string message;
};

/// A diagnostic or a refusal at its place in one snapshot, ready to show.
struct Finding {
  Location location;
  Severity severity = Severity::Error;
  std::string code;
  std::string message;
  std::vector<Note> notes = {};

  bool is_refusal() const { return code.starts_with("roc/"); }
};

/// The start of the site's file, if its item no longer exists.
Location location_of(const db::Snapshot& snapshot, const Site& site);

Finding finding_of(const db::Snapshot& snapshot, const Diagnostic& diagnostic);
/// Its notes are the calls from a root.
Finding finding_of(const db::Snapshot& snapshot, const core::Program& program, const roc::Refusal& refusal);

}  // namespace codex::ide
