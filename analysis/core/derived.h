#pragma once

#include <vector>

#include "core/program.h"
#include "syntax/ast.h"

namespace codex::core {

/// The definitions that a declaration implies but does not spell out: what a type derives, a unit family's
/// constructors and extractors, a conversion, an instance's dictionary.
std::vector<DefinitionPtr> derived_definitions(const check::Declarations& declarations, DefId item,
                                               syntax::Node root);

const check::InstanceDeclaration* instance_of_item(const check::Declarations& declarations, DefId item);

}  // namespace codex::core
