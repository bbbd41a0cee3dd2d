#pragma once

#include <optional>
#include <vector>

#include "roc/idioms.h"
#include "roc/read/program.h"
#include "roc/read/syntax.h"

namespace codex::roc::read {

struct IdiomMatch {
  /// Every row with this Roc, in the table's order.
  std::vector<const Idiom*> rows;
  std::vector<const Node*> operands;
};

/// The largest idiom that `node` is an instance of.
std::optional<IdiomMatch> match_idiom(const Node& node, bool kernel);

/// The types of the row's operands, then of its result, with new unknowns for its variables.
std::vector<TypeId> idiom_signature(const Idiom& row, Program& program);

/// The effect labels in a builtin's type.
Labels builtin_effects(const std::string& name);

/// A row that is spelled with a symbol or a keyword, and not as a call.
bool is_operator(std::string_view codex_name);

/// The operand of the row `kAtRunTime`, or else `node` itself.
const Node& undeferred(const Node& node);

}  // namespace codex::roc::read
