#include <doctest/doctest.h>
#include <fmt/core.h>

#include <map>

#include "ide/file_findings.h"
#include "ide/unit_status.h"
#include "support/workspace.h"

namespace codex::test {
namespace {

using Runs = std::map<std::string, uint64_t>;

/// What the server does for each keystroke.
void publish(const Workspace& workspace) {
  const ide::UnitView view(workspace.snapshot(), Workspace::file());
  std::vector<ide::Finding> findings = ide::checker_findings(*view.unit, view.file);
  ide::add_refusals(view, false, findings);
  ide::add_cited_refusals(view, findings);
  REQUIRE(ide::unit_status(view).errors == 0);
}

/// For one edit to a program that cites that many chapters.
Runs runs_of_edit(int chapters, std::string_view old_text, std::string_view new_text) {
  Workspace workspace;
  workspace.write("quires.tsv", "Lib\tlib\n");
  std::string cites;
  std::string calls;
  for (int number = 0; number < chapters; ++number) {
    workspace.write(fmt::format("lib/Part{}.codex", number),
                    fmt::format("Chapter: Part{0}\n\n  store{0} : Integer -> Integer\n"
                                "  store{0} (at) = poke-byte at 0 {0}\n",
                                number));
    cites += fmt::format("  cites Lib chapter Part{}\n", number);
    calls += fmt::format(" + store{} 64", number);
  }
  workspace.write(Workspace::kMain, fmt::format("Chapter: Main\n{}\n  twice : Integer -> Integer\n"
                                                "  twice (n) = n * 2\n\n  opening : Integer = twice 1{}\n",
                                                cites, calls));
  publish(workspace);
  Runs runs;
  for (const char* query : {"parse-file", "file-verdicts", "check-body", "lower-file", "lower", "closure",
                            "file-refusals", "emit-definition"}) {
    runs[query] = workspace.runs(query);
    REQUIRE(runs[query] > 0);
  }
  workspace.replace(old_text, new_text);
  publish(workspace);
  for (auto& [query, count] : runs) count = workspace.runs(query) - count;
  return runs;
}

}  // namespace

TEST_CASE("a body edit runs the same queries in a unit ten times the size") {
  const Runs small = runs_of_edit(3, "n * 2", "n * 20");
  CHECK(small.at("check-body") == 1);
  CHECK(runs_of_edit(30, "n * 2", "n * 20") == small);
}

TEST_CASE("a new door writes again only the definitions whose threading it changes") {
  const Runs small = runs_of_edit(3, "n * 2", "peek-byte n 0");
  CHECK(small.at("emit-definition") == 2);
  CHECK(runs_of_edit(30, "n * 2", "peek-byte n 0").at("emit-definition") == 2);
}

}  // namespace codex::test
