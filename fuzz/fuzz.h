#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/threads.h"

namespace codex::fuzz {

/// Each program defines it.
void try_input(const std::string& input);

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", what);
  std::abort();
}

}  // namespace codex::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  codex::set_parallelism(1);
  codex::fuzz::try_input({data, data + size});
  return 0;
}
