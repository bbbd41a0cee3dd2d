#pragma once

#include <cstdint>
#include <string_view>

namespace codex {

/// FNV-1a. Unlike a Fingerprint, it is the same in every release.
constexpr uint32_t checksum_of(std::string_view bytes) {
  uint32_t checksum = 2166136261;
  for (const char byte : bytes) checksum = (checksum ^ static_cast<unsigned char>(byte)) * 16777619;
  return checksum;
}

}  // namespace codex
