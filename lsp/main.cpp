#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "base/threads.h"
#include "lsp/cli/arguments.h"
#include "lsp/cli/console.h"

int main(int argc, char** argv) {
  using codex::cli::Exit;
  codex::cli::prepare_console();
  Exit status = Exit::Usage;
  codex::Thread([&] {
    try {
      status = codex::cli::run_command_line({argv + 1, argv + argc});
    } catch (const codex::cli::Failure& failure) {
      if (!failure.message.empty())
        fmt::print(stderr, "codex-lsp: {}\n", codex::cli::printable(failure.message));
      status = failure.status;
    } catch (const std::exception& error) {
      fmt::print(stderr, "codex-lsp: {}\n", error.what());
    }
  }).join();
  if (std::fflush(stdout) != 0) {
    std::perror("codex-lsp: cannot write the output");
    status = Exit::Usage;
  }
  return static_cast<int>(status);
}
