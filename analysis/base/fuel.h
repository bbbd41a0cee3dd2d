#pragma once

#include <atomic>
#include <cstdint>

#include "base/size_limits.h"

namespace codex {

/// Unwinds a query whose answer is no longer wanted. Only the scheduler catches it; memos keep what finished.
struct Cancelled {};

/// Unwinds the work on one definition. The pass that owns the Fuel catches it and reports a diagnostic.
struct OutOfFuel {};

/// While it lives, `throw_if_cancelled` on this thread watches `flag`.
class CancelScope {
 public:
  explicit CancelScope(const std::atomic<bool>* flag);
  ~CancelScope();
  CancelScope(const CancelScope&) = delete;
  CancelScope& operator=(const CancelScope&) = delete;

  static const std::atomic<bool>* current();

 private:
  const std::atomic<bool>* outer_;
};

void throw_if_cancelled();

/// A budget of steps. Spending it also looks for cancellation.
class Fuel {
 public:
  explicit Fuel(uint64_t steps = kDefinitionFuel) : left_(steps) {}

  void spend() {
    if (left_ == 0) throw OutOfFuel{};
    if (--left_ % 256 == 0) throw_if_cancelled();
  }

 private:
  uint64_t left_;
};

}  // namespace codex
