#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace codex {

/// A 64-bit digest that stands for a value when deciding whether to recompute. Valid within one process.
using Fingerprint = uint64_t;

/// Order-sensitive.
constexpr Fingerprint mix(Fingerprint seed, uint64_t value) {
  uint64_t bits = (seed ^ (seed >> 29)) * 0x9E3779B97F4A7C15ULL + value + 0x632BE59BD9B4E019ULL;
  bits = (bits ^ (bits >> 32)) * 0xD6E8FEB86659FD93ULL;
  return bits ^ (bits >> 32);
}

template <class... More>
constexpr Fingerprint mix(Fingerprint seed, uint64_t first, uint64_t second, More... more) {
  return mix(mix(seed, first), second, more...);
}

inline Fingerprint fingerprint_of(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

}  // namespace codex
