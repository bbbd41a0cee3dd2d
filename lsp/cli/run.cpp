#include <cstdio>
#include <iostream>
#include <string>

#include "base/format.h"
#include "ide/lanes.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/launch.h"
#include "lsp/cli/load.h"
#include "lsp/cli/report.h"
#include "lsp/cli/round_trip.h"

namespace codex::cli {
namespace {

void write_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) throw Failure{Exit::Usage};
}

std::optional<std::string> read_input_line() {
  std::fflush(stdout);
  std::string bytes;
  if (!std::getline(std::cin, bytes)) return std::nullopt;
  if (bytes.ends_with('\r')) bytes.pop_back();
  const auto line = SourceText::from_bytes(std::move(bytes));
  if (line->fault() != SourceText::Fault::None) throw Failure{Exit::Usage, "the input " + line->cause()};
  return line->text();
}

}  // namespace

Exit run_command(const Options& options) {
  const ide::UnitView view =
      options.file.ends_with(".roc") ? load_roc(options.file) : load_valid_unit(options);
  const auto launch = launch_of(view.program, options);
  if (!launch && !view.program.opening) {
    const bool has_kernels = view.closure->state() == threading::State::Device;
    throw Failure{Exit::Refused, fmt::format("{} has no `opening` to run; {}", view.program.name,
                                             has_kernels ? "dispatch a kernel with --kernel"
                                                         : "name a program that cites it with --root")};
  }
  const eval::Outcome outcome = ide::interpret(view, launch, {write_output, read_input_line});
  if (outcome.ending == eval::Ending::Finished) return Exit::Done;
  std::fflush(stdout);
  print_finding(stderr, view.snapshot(), ide::finding_of(view, outcome));
  return outcome.ending == eval::Ending::Refused ? Exit::Refused : Exit::Trapped;
}

}  // namespace codex::cli
