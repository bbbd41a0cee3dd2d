#pragma once

#include "syntax/ast.h"

namespace codex::syntax {

inline Node without_parentheses(Node node) {
  while (node.is(Kind::Paren)) node = node[0];
  return node;
}

}  // namespace codex::syntax
