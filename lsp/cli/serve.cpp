#include <fmt/core.h>

#include <system_error>

#include "lsp/cli/commands.h"
#include "lsp/cli/console.h"
#include "lsp/server.h"

namespace codex::cli {
namespace {

std::unique_ptr<lsp::Channel> connect(lsp::EventLoop& loop, const Options& options) {
  try {
    if (!options.pipe.empty()) return loop.connect_pipe(options.pipe);
    if (options.socket != 0) return loop.connect_loopback(options.socket);
    if (is_terminal(stdin)) {
      fmt::print(stderr,
                 "codex-lsp: waiting for an editor's messages; for the commands, see `codex-lsp --help`\n");
    }
    return loop.open_stdio();
  } catch (const std::system_error& error) {
    throw Failure{Exit::Usage, "cannot reach the client: " + error.code().message()};
  }
}

}  // namespace

Exit serve_command(const Options& options) {
  lsp::EventLoop loop;
  lsp::Server server(loop, connect(loop, options));
  return server.run(options.client_process) ? Exit::Done : Exit::Errors;
}

}  // namespace codex::cli
