#include "ide/tree.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;

/// Adds, last first, the names that `node` binds for what follows it. In an `act`, a `let` does so too.
void add_bound(Node node, bool is_statement, std::vector<Node>& binders) {
  switch (node.kind()) {
    case Kind::Binder: binders.push_back(node); return;
    case Kind::Binding:
    case Kind::Bind: add_bound(node[0], false, binders); return;
    case Kind::Let:
    case Kind::Sequence:
      if (!is_statement) return;
      break;
    case Kind::Group:
    case Kind::Error:
    case Kind::ConstructorPattern:
    case Kind::TuplePattern:
    case Kind::VectorPattern:
    case Kind::Alternatives: break;
    default: return;
  }
  for (uint32_t index = node.size(); index-- > 0;) add_bound(node[index], is_statement, binders);
}

}  // namespace

Tree::Tree(const syntax::Item& item)
    : item_(item), parents_(item.nodes.size()), positions_(item.nodes.size()) {
  for (syntax::NodeId id = 1; id < item.nodes.size(); ++id) {
    const Node node = item.node(id);
    for (uint32_t index = 0; index < node.size(); ++index) {
      if (!node[index]) continue;
      parents_[node[index].id()] = id;
      positions_[node[index].id()] = index;
    }
  }
}

Node Tree::node_at(uint32_t offset) const {
  Node node = item_.root();
  for (Node deeper = node; deeper;) {
    node = deeper;
    deeper = {};
    for (const Node child : node.children()) {
      if (child && child.span().size() > 0 && child.span().touches(offset)) deeper = child;
    }
  }
  return node;
}

Node Tree::enclosing(Node node, Kind kind) const {
  while (node && !node.is(kind)) node = parent(node);
  return node;
}

std::vector<Node> Tree::locals_at(Node node) const {
  std::vector<Node> binders;
  for (Node above = parent(node); above; node = above, above = parent(node)) {
    // A name is not in scope in its own value, nor a `for` name in its list.
    if (above.is(Kind::Binding) || above.is(Kind::Bind) || (above.is(Kind::For) && position(node) == 1))
      continue;
    if (above.is(Kind::Alternatives) || above.is(Kind::Class)) continue;
    for (uint32_t index = position(node); index-- > 0;) add_bound(above[index], above.is(Kind::Act), binders);
  }
  return binders;
}

}  // namespace codex::ide
