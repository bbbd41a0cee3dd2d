#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

/// `label` and the first value on one line, and the other values under that one. Each line ends in a newline.
std::string fact_rows(std::string_view label, const std::vector<std::string>& values);

/// The rows `Effects`, `Threads` and `Roc`, and whether the roots reach it.
std::string definition_facts(const UnitView& view, const core::Definition& definition);

/// For a builtin or an operation: its effects, and its door if it is one.
std::string primitive_facts(Name name, check::Type type);

/// A page on why the definition threads or does not, and who needs it.
std::string explain_threading(const UnitView& view, const core::Definition& definition);

}  // namespace codex::ide
