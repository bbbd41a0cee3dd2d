#pragma once

#include <vector>

#include "syntax/ast.h"

namespace codex::ide {

/// An item's nodes with the way up from each.
class Tree {
 public:
  explicit Tree(const syntax::Item& item);

  /// Absent for the root.
  syntax::Node parent(syntax::Node node) const { return item_.node(parents_[node.id()]); }
  /// Among its parent's children.
  uint32_t position(syntax::Node node) const { return positions_[node.id()]; }
  /// The deepest node that touches the offset.
  syntax::Node node_at(uint32_t offset) const;
  /// The nearest of that kind, starting with the node itself.
  syntax::Node enclosing(syntax::Node node, syntax::Kind kind) const;
  /// The Binders in scope at the node, innermost first. A name that is hidden comes again.
  std::vector<syntax::Node> locals_at(syntax::Node node) const;

 private:
  const syntax::Item& item_;
  std::vector<syntax::NodeId> parents_;
  std::vector<uint32_t> positions_;
};

}  // namespace codex::ide
