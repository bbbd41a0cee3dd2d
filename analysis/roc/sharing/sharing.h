#pragma once

#include <memory>
#include <vector>

#include "roc/calling.h"
#include "roc/sharing/body_sharing.h"

namespace codex::roc {

/// Which writes of a program another holder may see. Immutable.
struct Sharing {
  struct Entry {
    /// Of all that `body` was computed from.
    Fingerprint stamp = 0;
    Fingerprint summary = 0;
    /// Null for a definition that the roots do not reach.
    std::shared_ptr<const BodySharing> body;
    bool has_shared_write = false;
  };

  /// By the definitions' ordinals; empty if the program writes nothing.
  std::vector<Entry> entries;
  std::shared_ptr<const std::unordered_map<DefId, core::Program::Place>> places;
  bool has_shared_write = false;
  /// What it was solved for, so that the next edit looks only at the files that differ.
  std::vector<std::shared_ptr<const core::File>> files;
  Fingerprint surroundings = 0;

  const BodySharing* of(DefId id) const;
  /// Of the stamps of the file's definitions.
  Fingerprint stamp_of(const core::File& file) const;
  /// A copy of an id, which is an error, has the entry of the first.
  const Entry& entry(DefId id) const { return entries[places->at(id).ordinal]; }
};

/// Query `sharing`. It reads again only the changed definitions, and the callers of those whose summary
/// changed.
std::shared_ptr<const Sharing> sharing(const Calling& calling, const threading::Closure& closure);

/// The form that the analysis reads, and that the store is threaded through.
core::Definition in_exact_calls(core::Definition definition, const Calling& calling);

}  // namespace codex::roc
