#pragma once

#include <cstdint>

#include "core/expr.h"
#include "eval/heap.h"
#include "eval/value.h"

namespace codex::eval {

/// A type's check::Mode, or a kernel's rules: 32 bits that wrap, and division that cannot fail.
enum class Arithmetic : uint8_t { Plain, Wrapping, Trapping, Saturating, Kernel };

/// Any operator but the two that short-circuit.
Value apply_operator(Heap& heap, core::Op op, Arithmetic rules, Value left, Value right);
int64_t integer_operator(core::Op op, Arithmetic rules, int64_t left, int64_t right);
Value negated(Heap& heap, Value value);
/// As a kernel holds it.
Value narrowed(Value value);
/// What a field of that Integer type holds once `number` is stored in it.
int64_t fit(check::Type band, int64_t number);

/// Structural: negative, zero or positive. Constructors are ordered as declared.
int compare(Heap& heap, Value left, Value right);

/// Two's complement results, whatever overflows.
inline int64_t wrapped(uint64_t bits) { return static_cast<int64_t>(bits); }
inline uint64_t bits_of(int64_t number) { return static_cast<uint64_t>(number); }

}  // namespace codex::eval
