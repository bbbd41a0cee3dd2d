#include "eval/memory.h"

#include <algorithm>
#include <utility>

namespace codex::eval {

int64_t Memory::read(int64_t address, int width) const {
  uint64_t bits = 0;
  for (int i = 0; i < width; ++i) {
    const uint32_t at = static_cast<uint32_t>(address) + static_cast<uint32_t>(i);
    const size_t page = at / kPageBytes;
    if (page < pages_.size() && pages_[page]) bits |= uint64_t{(*pages_[page])[at % kPageBytes]} << (8 * i);
  }
  return static_cast<int64_t>(bits);
}

void Memory::write(int64_t address, int64_t value, int width) {
  for (int i = 0; i < width; ++i) {
    const uint32_t at = static_cast<uint32_t>(address) + static_cast<uint32_t>(i);
    const auto byte = static_cast<uint8_t>(value >> (8 * i));
    const size_t page = at / kPageBytes;
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (!pages_[page]) {
      if (byte == 0) continue;
      accounts_.reserve(kPageBytes);
      pages_[page] = std::make_unique<Page>();
    }
    (*pages_[page])[at % kPageBytes] = byte;
  }
}

void Memory::fill(int64_t address, int64_t value, int64_t count) {
  constexpr int64_t kAddressSpace = int64_t{1} << 32;
  for (int64_t i = 0; i < std::min(count, kAddressSpace); ++i) {
    if (i % kPageBytes == kPageBytes - 1) accounts_.spend(kPageBytes / Heap::kBytesPerStep);
    write(address_of(address, i), value, 1);
  }
}

int64_t Memory::allocate(int64_t size) { return std::exchange(top, address_of(top, size)); }

void Memory::enter_deck() {
  if (deck_depth_++ == 0) top_outside_deck_ = std::exchange(top, deck);
}

void Memory::leave_deck() {
  if (--deck_depth_ == 0) deck = std::exchange(top, top_outside_deck_);
}

}  // namespace codex::eval
