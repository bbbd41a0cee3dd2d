#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.h"
#include "threading/media.h"

namespace codex::eval {

struct Limits {
  /// A step is a call, or about 64 bytes made, compared or printed.
  uint64_t steps = std::numeric_limits<uint64_t>::max();
  size_t memory_bytes = size_t{2} << 30;
  size_t call_depth = 2'000'000;
};

/// What a program sees of the world.
struct Host {
  std::function<void(std::string_view)> write;
  /// Valid UTF-8 without its newline. With no function, the input is empty.
  std::function<std::optional<std::string>()> read_line;
  threading::Media media;
  Limits limits;
};

enum class Ending : uint8_t {
  Finished,
  Trapped,
  Refused,  ///< It reached something that has no model here.
  OverBudget,
};

struct CallSite {
  Name function;
  Site site;
  /// How many times in a row it is on the stack.
  size_t repeats = 1;
};

struct Outcome {
  Ending ending = Ending::Finished;
  std::string message;
  /// Innermost first, starting where the run stopped. A tail call leaves no trace.
  std::vector<CallSite> calls;
  /// How many more there were.
  size_t calls_left_out = 0;
  /// The most that the heap and the stack held together.
  size_t peak_bytes = 0;
};

/// Runs `opening` and prints its result. The program must have no errors. Throws Cancelled.
Outcome run(const core::Program& written, const Host& host);

/// One launch of a kernel: its threads run one after another, 64 to a block.
struct Dispatch {
  DefId kernel;
  /// A buffer is passed as its index. If the kernel takes one argument more, that is the thread's number.
  std::vector<int32_t> arguments;
  std::vector<std::vector<int32_t>> buffers;
  uint32_t threads = 0;
};

/// Prints the checksum of the buffers as the kernel leaves them.
Outcome dispatch(const core::Program& program, Dispatch launch, const Host& host);

}  // namespace codex::eval
