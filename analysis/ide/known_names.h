#pragma once

#include "ide/occurrences.h"

namespace codex::ide {

/// Whether Codex finds the entity by its name where no one has written it, so that another name would change
/// what the unit does. The entity is declared in the unit.
bool is_known_to_the_language(const units::Unit& unit, const Entity& entity);

}  // namespace codex::ide
