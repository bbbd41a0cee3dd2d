#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace codex::roc {

/// The row that only keeps Roc from computing its operand early.
constexpr std::string_view kAtRunTime = "__at-run-time";

/// The type of the first operand, where one Codex name has a row for each of several.
enum class On : uint8_t {
  Any,
  Integer,
  WrappingInteger,
  /// An Integer that is shifted by a literal count of less than 64.
  ShiftedInteger,
  Real,
  TrappingReal,
  SaturatingReal,
  Approximate,
  TrappingApproximate,
  SaturatingApproximate,
  Text,
  Char,
  Boolean,
  List,
  Vector,
  IntegerVector,
  ApproximateVector,
};

/// How tightly a Roc expression binds, loosest first.
enum class Precedence : uint8_t { Open, Or, And, Comparison, Default, Sum, Product, Prefix, Atom };

/// One Codex builtin or operator, and the Roc that means the same. The emitter reads a row forwards. The
/// reader reads it backwards, and where rows have the same Roc and operand, the first is the one it means.
struct Idiom {
  /// A builtin's name or an operator's spelling. `__wrapped`, `__clamped` and `__bounded` take a value and a
  /// band, and stand for a store into a bounded field.
  std::string_view codex;
  On on = On::Any;
  /// `$0`, `$1`, ... are the operands. Each occurs once, and in order.
  std::string roc;
  Precedence precedence = Precedence::Atom;

  size_t arity() const;
  bool is_effectful() const { return roc.find("!(") != std::string::npos; }
  /// Whether the Roc takes operands of several types, and so fixes none.
  bool is_generic() const;
};

/// A kernel computes in `I32` and `F32`, so it has rows of its own, derived from the same table.
std::span<const Idiom> idioms(bool kernel);

/// The row for that operand, else the row for Any, else null.
const Idiom* find_idiom(std::string_view codex, On on, bool kernel);

}  // namespace codex::roc
