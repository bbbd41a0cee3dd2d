#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"
#include "syntax/parsed_file.h"
#include "units/scope.h"

namespace codex::units {

/// The files that compile together, in one snapshot. Immutable. Making one after an edit costs time in
/// proportion to the number of files, not of definitions.
struct Unit {
  db::Snapshot snapshot;
  /// Names the unit across edits: mix it into the slot of a memo that belongs to the unit.
  uint64_t key = 0;
  /// For people: the root's chapter, or the name of the bundle.
  std::string name;
  FileId root;
  /// Dependencies first.
  std::vector<std::shared_ptr<const syntax::ParsedFile>> files;
  std::shared_ptr<const Scope> scope;
  /// Of every file's `interface`: the stamp of whatever is computed from declarations alone.
  Fingerprint interface = 0;
  /// The root has a `.vmargs` sidecar.
  bool has_vmargs = false;

  /// Both in constant time, and null for what is not in the unit.
  const syntax::ParsedFile* file(FileId id) const;
  const syntax::PlacedItem* find(DefId id) const;

  /// Unresolved cites, collisions, pages and quotations that lie in that file.
  Diagnostics diagnostics(FileId id) const;
  /// A cite or quotation is unresolved, so a missing name proves nothing.
  bool is_incomplete() const;
  /// The `cites` line of `from` through which `cited` joins the unit.
  std::optional<Site> cite_leading_to(FileId from, FileId cited) const;
};

/// The unit in which `file` is checked: that of `root` if one is given, else by docs/workspaces.md.
std::shared_ptr<const Unit> unit_for(const db::Snapshot& snapshot, FileId file, FileId root = {});

}  // namespace codex::units
