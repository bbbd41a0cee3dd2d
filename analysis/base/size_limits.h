#pragma once

#include <cstddef>
#include <cstdint>

namespace codex {

constexpr size_t kMaxFileBytes = size_t{64} << 20;
constexpr size_t kMaxMessageBytes = size_t{128} << 20;
/// No syntax tree is deeper, so every later pass may recurse over one on a `Thread`'s stack.
constexpr uint32_t kMaxNesting = 4000;
/// Nodes in one type, written out.
constexpr uint32_t kMaxTypeSize = 100'000;
/// Steps that one pass may spend on one definition.
constexpr uint64_t kDefinitionFuel = 20'000'000;

}  // namespace codex
