#pragma once

#include <memory>
#include <vector>

#include "roc/sharing/sharing.h"
#include "roc/store/store_types.h"

namespace codex::roc {

/// Which types go in the store, and which definitions change for it. A generic definition is copied for each
/// instance that the store affects. Immutable.
struct StorePlan {
  struct Instance {
    DefId definition;
    check::Substitution arguments;
    /// Its own, or the definition's.
    DefId id = {};
    bool threaded = false;
    bool affected = false;
    /// Whether its own body reaches into the store, and for which types of `layout.shared`.
    std::vector<check::Type> touched = {};
  };
  /// Why a type is shared: that definition's write of `written`, which is the type or holds it.
  struct Cause {
    DefId definition;
    /// Indexes the definition's `BodySharing::shared`, whose spans move with every edit.
    size_t write = 0;
    check::Type written;
  };

  StoreLayout layout;
  /// In the order of `layout.shared`.
  std::vector<Cause> causes;
  /// Shared writes whose type stays generic, so that no list of the store can hold it.
  std::vector<Cause> unplaced;
  std::vector<Instance> instances;
  std::unordered_map<DefId, std::vector<uint32_t>> instances_of;
  /// Of the rewritten program, with the store's own.
  std::shared_ptr<const core::Program::Types> types;
  /// The erased types whose `==` reads the store.
  std::vector<check::Type> compared;
  Fingerprint fingerprint = 0;

  /// The instance that a mention at that type names, or null.
  const Instance* find(const core::Definition& definition, check::Type type) const;
};

/// Query `store-plan`. Null if no write is shared.
std::shared_ptr<const StorePlan> store_plan(const Calling& calling, const threading::Closure& closure,
                                            const Sharing& sharing);

/// The id of the store's type, or of a definition that serves it.
DefId store_id(Name name, DefKind kind = DefKind::Value);

}  // namespace codex::roc
