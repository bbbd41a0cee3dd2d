#pragma once

#include <cstdint>
#include <vector>

namespace codex::eval {

/// The GPU of docs/machine.md: buffers of 32-bit words, and the thread that is running.
struct Device {
  static constexpr int64_t kBlockSize = 64;

  std::vector<std::vector<int32_t>> buffers;
  int64_t thread = 0;
  int64_t threads = 1;

  /// Null outside every buffer.
  int32_t* word(int64_t handle, int64_t index) {
    const auto which = static_cast<size_t>(handle);
    const auto place = static_cast<size_t>(index);
    return which < buffers.size() && place < buffers[which].size() ? &buffers[which][place] : nullptr;
  }

  /// 32-bit FNV-1a, a word at a step.
  uint32_t checksum() const {
    uint32_t hash = 2166136261;
    for (const std::vector<int32_t>& buffer : buffers) {
      for (const int32_t word : buffer) hash = (hash ^ static_cast<uint32_t>(word)) * 16777619;
    }
    return hash;
  }
};

}  // namespace codex::eval
