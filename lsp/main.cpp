#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "base/threads.h"
#include "lsp/cli/arguments.h"
#include "lsp/cli/console.h"

int main(int argc, char** argv) {
  using codex::cli::Exit;
  Exit status = Exit::Usage;
  codex::Thread([&] {
    try {
      status = codex::cli::run_command_line(codex::cli::prepare_console(argc, argv));
    } catch (const codex::cli::Failure& failure) {
      if (!failure.message.empty()) fmt::print(stderr, "codex-lsp: {}\n", failure.message);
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
