#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/span.h"
#include "check/type.h"

namespace codex::core {

/// Each comment gives the fields that a kind uses, then its `parts`, which run left to right unless it says
/// otherwise. There is no `act`: effects happen as they are evaluated.
enum class Kind : uint8_t {
  Invalid,  ///< Stands for code with an error.

  Integer,  ///< `number`
  Real,     ///< `real()`, already rounded if the type is approximate
  Text,     ///< `text`, in UTF-8
  Char,     ///< `number`: the Unicode code point
  Boolean,  ///< `number`
  Nothing,  ///< Also what is left of a proof.

  // A mention of one of the last four that takes no arguments evaluates it. Any other is a function value,
  // unless it is the callee of a Call.
  Local,        ///< `local()`
  Global,       ///< `definition`, `name`
  Builtin,      ///< `name`
  Constructor,  ///< `name`; `number` is its index in the sum
  Operation,    ///< `name`; `text` is its effect's name

  Call,        ///< callee, argument...  There may be fewer or more arguments than the callee takes.
  Binary,      ///< `op`. left, right.  Arithmetic follows the mode of `type`.
  Negate,      ///< operand
  Not,         ///< operand
  Retype,      ///< operand.  The same value at another type: into or out of a unit.
  If,          ///< condition, then, else
  Match,       ///< subject, Arm...
  Arm,         ///< pattern, body, and last a guard if there is one
  Block,       ///< statement..., result.  A statement is a Let, or an expression whose value is dropped.
  Let,         ///< pattern (one that cannot fail), value
  Lambda,      ///< Bind..., body
  Lazy,        ///< body.  A function that ignores its argument, and runs the body at the first call only.
  List,        ///< element...
  Record,      ///< `name`: the type. FieldValue... in the order written
  FieldValue,  ///< `name`; `number` is its index in the record. value
  Field,       ///< `name`, `number`. record
  FieldStore,  ///< `name`, `number`. record, value.  Writes in place and gives the record.
               ///< `text` is `=` if it was written as an assignment.
  Handle,      ///< `name`: the effect. body, Clause...
  Clause,      ///< `name`: the operation; `number` is 1 if the last Bind is `resume`. Bind..., body
  Timeout,     ///< limit, body
  Try,         ///< count, body, fallback, failure.  One that was not written is an empty Block.

  // Patterns, besides the literals. Alternatives are separate arms, and a tuple is its constructor.
  Bind,                ///< `local()`
  Wildcard,            ///<
  ConstructorPattern,  ///< `name`, `number`. pattern...
  EmptyListPattern,    ///<
  ConsPattern,         ///< head, tail
  VectorPattern,       ///< pattern...
};

enum class Op : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Equal,
  NotEqual,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  ApproxEqual,
  ApproxExact,
  Append,
  Cons,
  And,  ///< Short-circuits, as does Or.
  Or,
  Xor,
};

/// Indexes `Definition::locals`. Each is bound in one place.
using LocalId = uint32_t;

/// A plain value, so a pass may copy and rewrite it.
struct Expr {
  Kind kind = Kind::Invalid;
  Op op = Op::None;
  check::Type type;
  /// Relative to `Definition::item`.
  Span span;
  Name name;
  DefId definition;
  int64_t number = 0;
  std::string text;
  std::vector<Expr> parts;

  bool is(Kind wanted) const { return kind == wanted; }
  LocalId local() const { return static_cast<LocalId>(number); }
  double real() const { return __builtin_bit_cast(double, number); }
};

/// Calls `visit` on `expr` and then on everything inside it.
template <class Tree, class Visit>
void walk(Tree& expr, const Visit& visit) {
  visit(expr);
  for (auto& part : expr.parts) walk(part, visit);
}

}  // namespace codex::core
