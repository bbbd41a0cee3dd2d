#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.h"
#include "eval/run.h"
#include "roc/emit/emit.h"

namespace codex::ide {

/// `size` words that repeat `pattern`.
struct BufferFill {
  uint32_t size = 0;
  std::vector<int32_t> pattern = {0};

  /// From `1024`, or `1024:3,-1,7`.
  static std::optional<BufferFill> parse(std::string_view text);
};

struct KernelLaunch {
  DefId kernel;
  std::vector<int32_t> arguments;
  std::vector<BufferFill> buffers;
  uint32_t threads = 0;

  /// Why it cannot be dispatched, or nothing.
  std::string fault(const core::Program& program) const;
  eval::Dispatch dispatch() const;
  /// A `main.roc` that dispatches the kernel of those modules, and prints the checksum.
  std::string roc_main(const core::Program& program, const std::vector<roc::Module>& modules) const;
};

}  // namespace codex::ide
