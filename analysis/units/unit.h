#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "db/snapshot.h"
#include "syntax/parsed_file.h"
#include "units/scope.h"

namespace codex::units {

struct Plan;

/// The files that compile together, in one snapshot. Immutable. Making one after an edit costs time in
/// proportion to the number of files, not of definitions.
struct Unit {
  db::Snapshot snapshot;
  /// Names the unit across edits: mix it into the slot of a memo that belongs to the unit.
  uint64_t key = 0;
  /// For people: the root's chapter, or the name of the bundle.
  std::string name;
  FileId root;
  /// The file that the unit was asked for. It is told of what is wrong with the unit as a whole.
  FileId subject;
  /// Dependencies first.
  std::vector<std::shared_ptr<const syntax::ParsedFile>> files;
  std::shared_ptr<const Scope> scope;
  /// Equal for equal scopes.
  Fingerprint names = 0;
  /// Of every file's `interface`: the stamp of whatever is computed from declarations alone.
  Fingerprint interface = 0;
  /// The root has a `.vmargs` sidecar.
  bool has_vmargs = false;

  std::shared_ptr<const Plan> plan;
  /// What is wrong with the project file, manifest or plug recipe.
  std::vector<std::string> faults;
  /// The quotations that were not admitted.
  std::vector<Problem> quotation_problems;

  /// Both in constant time, and null for what is not in the unit.
  const syntax::ParsedFile* file(FileId id) const;
  const syntax::PlacedItem* find(DefId id) const;

  /// It is in the unit, with all its sections.
  bool holds_whole(FileId id) const;

  /// Unresolved cites, collisions, pages and quotations that lie in that file.
  Diagnostics diagnostics(FileId id) const;
  /// A cite or quotation is unresolved, so a missing name proves nothing.
  bool is_incomplete() const;
  /// The `cites` line of `from` through which `cited` joins the unit.
  std::optional<Site> cite_leading_to(FileId from, FileId cited) const;
  /// The file that a Cites item brings in; none if it is unresolved.
  FileId cited_file(DefId cite) const;
  /// Where the symbol's name is declared; for a derived one, what it is derived from. Not for builtins.
  Site site_of(const Symbol& symbol) const;
};

/// The unit in which `file` is checked: that of `root` if one is given, else by docs/workspaces.md.
std::shared_ptr<const Unit> unit_for(const db::Snapshot& snapshot, FileId file, FileId root = {});

}  // namespace codex::units
