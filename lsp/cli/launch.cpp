#include "lsp/cli/launch.h"

#include "base/format.h"
#include "lsp/cli/load.h"

namespace codex::cli {

std::optional<ide::KernelLaunch> launch_of(const core::Program& program, const Options& options) {
  if (options.kernel.empty()) return std::nullopt;
  ide::KernelLaunch launch{
      find_definition(program, options.kernel), options.kernel_arguments, {}, options.threads};
  for (const std::string& text : options.buffers) {
    const auto fill = ide::BufferFill::parse(text);
    if (!fill) {
      throw Failure{Exit::Usage, fmt::format("--buffer {}: write a size of at most 2^26 words, and then any "
                                             "32-bit words to repeat in it, as in 1024 or 1024:3,-1,7",
                                             text)};
    }
    launch.buffers.push_back(*fill);
  }
  if (const std::string fault = launch.fault(program); !fault.empty()) throw Failure{Exit::Usage, fault};
  return launch;
}

}  // namespace codex::cli
