#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "eval/heap.h"

namespace codex::eval {

/// Mem, as docs/machine.md gives it: 2^32 bytes, zero until written, and a bump allocator.
class Memory {
 public:
  static constexpr int64_t kHeapBase = 6291456;

  explicit Memory(Heap& accounts) : accounts_(accounts) {}

  /// Little-endian; fewer than 8 bytes are zero-extended.
  int64_t read(int64_t address, int width) const;
  void write(int64_t address, int64_t value, int width);
  void fill(int64_t address, int64_t value, int64_t count);
  /// Gives the old top.
  int64_t allocate(int64_t size);
  /// Between the outermost pair of these, `top` is the deck's.
  void enter_deck();
  void leave_deck();

  int64_t top = kHeapBase;
  int64_t deck = 0;

 private:
  static constexpr uint32_t kPageBytes = 1 << 14;
  using Page = std::array<uint8_t, kPageBytes>;

  Heap& accounts_;
  std::vector<std::unique_ptr<Page>> pages_;
  int64_t deck_depth_ = 0;
  int64_t top_outside_deck_ = 0;
};

inline int64_t address_of(int64_t base, int64_t offset) {
  return static_cast<int64_t>(static_cast<uint64_t>(base) + static_cast<uint64_t>(offset));
}

}  // namespace codex::eval
