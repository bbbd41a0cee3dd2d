#pragma once

#include <memory>
#include <string>

#include "core/program.h"
#include "roc/emit/emit.h"
#include "threading/closure.h"
#include "units/unit.h"

namespace codex::ide {

/// A file with its unit, lowered and closed over: what every answer about threading or Roc starts from.
struct UnitView {
  /// With no `root`, the unit is the one that docs/workspaces.md chooses.
  UnitView(const db::Snapshot& snapshot, FileId file, FileId root = {});
  UnitView(std::shared_ptr<const units::Unit> unit, FileId file);

  FileId file;
  std::shared_ptr<const units::Unit> unit;
  core::Program program;
  std::shared_ptr<const threading::Closure> closure;

  const db::Snapshot& snapshot() const { return unit->snapshot; }
  /// They give the emitter each item's prose.
  roc::EmitOptions emit_options(bool whole = false) const;
  /// A built-in chapter's definitions are the user's concern only where the roots reach them.
  bool concerns_user(DefId id) const {
    return !id.file().is_builtin() || id.file() == file || closure->reached(id);
  }
  /// Of every definition that concerns the user, in unit order, and then those of the user's own Roc modules.
  std::vector<roc::Refusal> refusals() const;
  /// The definition whose text holds that offset of `file`, or null.
  const core::Definition* definition_at(uint32_t offset) const;
  Location name_location(const core::Definition& definition) const;
};

/// `fill-row → plot → poke-32`; empty if the definition is not threaded.
/// A chain of more than `most_names` keeps its start and its door.
std::string chain_text(const threading::Closure& closure, DefId id, size_t most_names = 40);

/// Without the `Quire--` prefix of a resolved unit.
std::string_view chapter_title(DefId id);

}  // namespace codex::ide
