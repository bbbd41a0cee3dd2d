#pragma once

#include <cstdint>
#include <limits>

#include "syntax/ast.h"

namespace codex::check::rules {

/// One of `+ - * /`. False where the program would trap, and for any other operator.
inline bool checked_arithmetic(syntax::Op op, int64_t a, int64_t b, int64_t& result) {
  if (op == syntax::Op::Add) return !__builtin_add_overflow(a, b, &result);
  if (op == syntax::Op::Subtract) return !__builtin_sub_overflow(a, b, &result);
  if (op == syntax::Op::Multiply) return !__builtin_mul_overflow(a, b, &result);
  if (op != syntax::Op::Divide || b == 0 || (a == std::numeric_limits<int64_t>::min() && b == -1))
    return false;
  result = a / b;
  return true;
}

}  // namespace codex::check::rules
