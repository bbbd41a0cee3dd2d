#pragma once

#include "check/rules/inspection.h"

namespace codex::check::rules {

/// How one owner is used in a stretch of code. Each node is the first of its kind, or Absent.
struct Uses {
  uint32_t count = 0;  ///< On the path that uses it most.
  Node first;
  Node second;
  Node uneven;  ///< A branch that uses it less often than its sibling.
  Node after_move;
  Node move;  ///< The new owner, if `after_move` is set.
  Node captured;
  Node escaped;
  Node returned;

  bool any() const { return count > 0 || after_move; }
};

/// The code that follows a binding: the children of `block` from `first` on.
struct Rest {
  Node block;
  uint32_t first = 0;
  bool is_result = false;  ///< Its value is the definition's.
};

/// Counts the uses of an owner, following it when `let` moves it to a new name or into a closure.
class UseCounter {
 public:
  /// For a linear value, which every mention consumes.
  explicit UseCounter(Inspection& inspection) : inspection_(inspection) {}
  /// For a mutable record, which reading and lending do not consume.
  UseCounter(Inspection& inspection, Name record) : inspection_(inspection), record_(record) {}

  Uses in(Node owner, Node expression, bool is_result);
  Uses in(Node owner, const Rest& rest);

 private:
  bool names(Node expression, Node owner) const;
  Uses in_call(Node owner, const Call& call);
  Uses in_argument(Node owner, Node argument, bool consumes);
  Uses in_closure(Node owner, Node closure);
  Uses in_branches(Node owner, Node choice, bool is_result);
  Uses in_children(Node owner, Node node);
  bool keeps(Node value, Node owner) const;
  bool gives_record(Type result) const;

  Inspection& inspection_;
  Name record_;
};

bool takes_linear(Type function, size_t index);

/// Whether the definition's signature lets a linear value leave as its result.
bool may_return_linear(const Inspection& inspection);

/// Whether the type is a tuple with a linear component.
bool has_linear_component(Type type);

}  // namespace codex::check::rules
