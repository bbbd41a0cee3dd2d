#include "base/fuel.h"

namespace codex {
namespace {

thread_local const std::atomic<bool>* watched_flag = nullptr;

}  // namespace

CancelScope::CancelScope(const std::atomic<bool>* flag) : outer_(watched_flag) { watched_flag = flag; }

CancelScope::~CancelScope() { watched_flag = outer_; }

const std::atomic<bool>* CancelScope::current() { return watched_flag; }

void throw_if_cancelled() {
  if (watched_flag != nullptr && watched_flag->load(std::memory_order_relaxed)) throw Cancelled{};
}

}  // namespace codex
