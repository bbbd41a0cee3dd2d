#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "base/fingerprint.h"

namespace codex {

/// Gives each distinct value a lasting 32-bit index. Index 0 is the default value, which `intern` never
/// returns. Thread-safe, and reading takes no lock. Indexes depend on timing: never order output by them.
template <class Value>
class Interner {
 public:
  Interner() { allocate(); }

  const Value& operator[](uint32_t index) const {
    return pages_[index >> kPageBits].load(std::memory_order_acquire)[index & kPageMask];
  }

  /// `Key` compares equal to a `Value` and converts to one.
  template <class Key>
  uint32_t intern(const Key& key, Fingerprint hash) {
    Shard& shard = shards_[(hash >> 32) % shards_.size()];
    const auto tag = static_cast<uint32_t>(hash);
    const std::lock_guard lock(shard.mutex);
    if (shard.used * 2 >= shard.slots.size()) grow(shard);
    const size_t mask = shard.slots.size() - 1;
    size_t at = tag & mask;
    for (; shard.slots[at].index != 0; at = (at + 1) & mask) {
      if (shard.slots[at].tag == tag && (*this)[shard.slots[at].index] == key) return shard.slots[at].index;
    }
    const uint32_t index = allocate();
    pages_[index >> kPageBits].load()[index & kPageMask] = Value(key);
    shard.slots[at] = {tag, index};
    ++shard.used;
    return index;
  }

 private:
  static constexpr uint32_t kPageBits = 12;
  static constexpr uint32_t kPageMask = (1U << kPageBits) - 1;

  struct Slot {
    uint32_t tag = 0;
    uint32_t index = 0;
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<Slot> slots = std::vector<Slot>(64);
    size_t used = 0;
  };

  static void grow(Shard& shard) {
    std::vector<Slot> slots(shard.slots.size() * 2);
    for (const Slot slot : shard.slots) {
      if (slot.index == 0) continue;
      size_t at = slot.tag & (slots.size() - 1);
      while (slots[at].index != 0) at = (at + 1) & (slots.size() - 1);
      slots[at] = slot;
    }
    shard.slots = std::move(slots);
  }

  uint32_t allocate() {
    const std::lock_guard lock(pages_mutex_);
    if ((size_ & kPageMask) == 0) pages_.at(size_ >> kPageBits).store(new Value[kPageMask + 1]);
    return size_++;
  }

  std::array<Shard, 32> shards_;
  std::array<std::atomic<Value*>, 1U << 15> pages_{};
  std::mutex pages_mutex_;
  uint32_t size_ = 0;
};

}  // namespace codex
