#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ide/unit_view.h"
#include "roc/read/read_back.h"

/// The Roc that a user writes for a unit: their own `Machine.roc`, and a module for an effect of their own.
namespace codex::ide {

/// Reads the files of a folder.
roc::SiblingReader files_in(const db::Snapshot& snapshot, const std::string& folder);
/// Reads the files beside the unit's root.
roc::SiblingReader files_beside(const UnitView& view);

std::string effect_file(const UnitView& view, const check::EffectDeclaration& effect);

/// Each door and operation that the user's modules lack, or have in another shape.
std::vector<roc::Refusal> host_refusals(const UnitView& view, const roc::SiblingReader& files);

/// The unit's Roc, with the Machine's drives and keys, and with the user's modules from beside its root.
roc::EmittedUnit emit_with_host(const UnitView& view, const core::Program& program, bool whole = false);

/// A program as it runs where the user's modules stand in for its own handlers.
struct Unhandled {
  /// Without any `with` of those effects.
  core::Program program;
  /// `Clock.roc`, with commas between several.
  std::string file_names;
};

/// None unless some effect has both a handler in Codex and a module beside the unit's root.
std::optional<Unhandled> without_replaced_handlers(const UnitView& view);

}  // namespace codex::ide
