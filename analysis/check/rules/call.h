#pragma once

#include <vector>

#include "syntax/parentheses.h"

namespace codex::check::rules {

using syntax::Kind;
using syntax::Node;
using syntax::Op;

inline bool is_operator(Node node, Op op) { return node.is(Kind::Binary) && node.op() == op; }
inline bool is_call(Node node) { return node.is(Kind::Apply) || is_operator(node, Op::Pipe); }

/// `f a b`, `(f a) b` and `b |> f a` alike, with no parentheses around any part.
struct Call {
  /// Of any expression: one that is no call is its own head.
  explicit Call(Node expression) : node(without_parentheses(expression)) { add(node); }

  /// Empty unless the head is a name.
  Name name() const { return head.is(Kind::Variable) ? head.name() : Name{}; }

  Node node;
  Node head;
  std::vector<Node> arguments;

 private:
  void add(Node part) {
    if (part.is(Kind::Apply)) {
      add(without_parentheses(part[0]));
      arguments.reserve(arguments.size() + part.size() - 1);
      for (const Node argument : part.children(1)) arguments.push_back(without_parentheses(argument));
    } else if (is_operator(part, Op::Pipe)) {
      add(without_parentheses(part[1]));
      arguments.push_back(without_parentheses(part[0]));
    } else {
      head = part;
    }
  }
};

/// Whether `test` holds for the node or anything under it.
template <class Test>
bool contains(Node node, const Test& test) {
  if (test(node)) return true;
  for (const Node child : node.children()) {
    if (contains(child, test)) return true;
  }
  return false;
}

}  // namespace codex::check::rules
