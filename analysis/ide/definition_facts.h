#pragma once

#include <string>

#include "ide/unit_view.h"

namespace codex::ide {

/// The rows `Effects`, `Threads` and `Roc`, why its Roc is so, and whether the roots reach it.
std::string definition_facts(const UnitView& view, const core::Definition& definition);

/// For the builtin or operation named at the span `use` of the definition `user`: its effects, and its door,
/// its Roc or its refusal.
std::string primitive_facts(const UnitView& view, Name name, check::Type type, DefId user, Span use);

/// A page on why the definition threads or does not, and who needs it.
std::string explain_threading(const UnitView& view, const core::Definition& definition);

}  // namespace codex::ide
