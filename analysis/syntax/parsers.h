#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/size_limits.h"
#include "syntax/concrete.h"

struct TSLanguage;
extern "C" const TSLanguage* tree_sitter_codex();

// The two ways to run the one grammar, between which `parse_concrete` chooses.
namespace codex::syntax {

/// Lowering adds a few levels of its own.
constexpr size_t kMaxConcreteDepth = kMaxNesting - 8;

/// By the grammar's symbol. Prose is None.
const std::vector<Rule>& rules_of_symbols();

/// With tree-sitter's runtime, which recovers from any error.
ConcreteTree parse_recovering(std::string_view text);

/// The same tree from the same generated tables, in a third of the time, since it keeps one stack and no
/// subtrees for later edits. Nothing if the text has an error or is too deep.
std::optional<ConcreteTree> parse_clean(std::string_view text);

}  // namespace codex::syntax
