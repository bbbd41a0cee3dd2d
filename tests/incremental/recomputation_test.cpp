#include <doctest/doctest.h>

#include "incremental/answers.h"

namespace codex::test {
namespace {

/// How often each query runs for one edit to the warm sample.
struct Recomputed {
  Recomputed(std::string_view old_text, std::string_view new_text, std::string_view path = Workspace::kMain) {
    REQUIRE(workspace.report() == "");
    all_answers(workspace.snapshot());
    for (const char* query :
         {"parse-item", "declarations", "check-body", "lower", "closure", "emit-definition"}) {
      before[query] = workspace.runs(query);
      REQUIRE(before[query] > 0);
    }
    workspace.replace(old_text, new_text, path);
    CHECK(all_answers(workspace.snapshot()) == fresh_answers(workspace));
  }

  uint64_t operator[](const std::string& query) const { return workspace.runs(query) - before.at(query); }

  Workspace workspace = sample_workspace();
  std::unordered_map<std::string, uint64_t> before;
};

}  // namespace

TEST_CASE("a body edit redoes one definition") {
  const Recomputed runs("n * 2", "n * 20");
  CHECK(runs["parse-item"] == 1);
  CHECK(runs["declarations"] == 0);
  CHECK(runs["check-body"] == 1);
  CHECK(runs["lower"] == 1);
  CHECK(runs["closure"] == 0);
  // Once for its refusals, and once for the preview.
  CHECK(runs["emit-definition"] <= 2);
}

TEST_CASE("a half-typed body is checked alone") {
  const Recomputed runs("n * 2", "n * (2 +");
  CHECK(runs["declarations"] == 0);
  CHECK(runs["check-body"] == 1);
}

TEST_CASE("a new line of prose redoes nothing") {
  const Recomputed runs("  double :", " Twice as much.\n\n  double :");
  for (const auto& [query, count] : runs.before) {
    CAPTURE(query);
    CHECK(runs[query] == 0);
  }
}

TEST_CASE("a changed signature re-checks the definition and its callers, in other files too") {
  const Recomputed runs("plot : Integer,", "plot : Integer between 0 and 99999999,", "art/Shapes.codex");
  CHECK(runs["parse-item"] == 1);
  CHECK(runs["check-body"] == 2);
}

TEST_CASE("a removed door changes the closure without re-checking a caller") {
  const Recomputed runs("poke-32 row (x * 4) 7", "row + x", "art/Shapes.codex");
  CHECK(runs["check-body"] == 1);
  CHECK(runs["closure"] > 0);
}

}  // namespace codex::test
