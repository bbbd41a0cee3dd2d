#pragma once

#include "core/program.h"

namespace codex::core {

/// Whether it only asks where the top of the heap is: `__heap-save`, or `alloc-bytes 0`.
bool is_heap_mark(const Expr& expr);

bool takes_heap_mark(const Definition& definition);
/// Query `takes-heap-marks`.
bool takes_heap_mark(const Program& program);

}  // namespace codex::core
