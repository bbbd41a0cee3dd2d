#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "core/lower.h"
#include "eval/run.h"
#include "support/workspace.h"

namespace codex::eval {

/// A chapter with these definitions, which must check clean, and what running it gave.
struct Ran {
  explicit Ran(std::string_view definitions, Host host = {})
      : workspace("Chapter: Test\n\nSection: Body\n" + std::string(definitions)) {
    REQUIRE(workspace.report() == "");
    host.write = [&](std::string_view bytes) { output += bytes; };
    outcome = run(core::program(*workspace.unit(), test::Workspace::file()), host);
  }

  /// The output, then the message of a run that did not finish.
  std::string story() const { return output + outcome.message; }

  test::Workspace workspace;
  std::string output;
  Outcome outcome;
};

/// What `show` gives for the expression, or the message that stopped it.
inline std::string shown(std::string_view expression, std::string_view definitions = "") {
  const Ran ran(std::string(definitions) + "\n  opening : Text = show (" + std::string(expression) + ")\n");
  return ran.outcome.ending == Ending::Finished ? ran.output.substr(0, ran.output.size() - 1) : ran.story();
}

}  // namespace codex::eval
