// Some rules look behind another definition's signature, so an edit there must reach them, and only then.
#include <doctest/doctest.h>

#include "support/workspace.h"

namespace codex::test {
namespace {

/// An edit in one item makes the rules report another, and undoing it clears that.
void check_edit_reaches(const std::string& items, std::string_view before, std::string_view after,
                        std::string_view codes) {
  Workspace workspace("Chapter: Edits\n\n" + items);
  REQUIRE(workspace.report() == "");
  workspace.replace(before, after);
  CHECK(workspace.codes() == codes);
  workspace.replace(after, before);
  CHECK(workspace.report() == "");
}

TEST_CASE("a constant's value") {
  check_edit_reaches("  limit : Integer = 200\n\n  top : Integer between 0 and 255\n  top = limit\n", "200",
                     "300", "CDX2051");
}

TEST_CASE("a callee that starts to write in place") {
  check_edit_reaches(R"(  Cell = record { n : Integer }

  touch : Cell -> Cell
  touch (c) = Cell { n = 1 }

  use : Cell -> Integer
  use (c) = let d = touch c in c.n
)",
                     "Cell { n = 1 }", "__record-set c \"n\" 1", "CDX2064");
}

TEST_CASE("a callee that starts to allocate, two calls away") {
  check_edit_reaches(R"(  leaf : Text -> Text
  leaf (word) = if True then word else word

  middle : Text -> Text
  middle (t) = leaf t

  bounded none top : Text -> Text
  top (t) = middle t
)",
                     "else word", "else word & word", "CDX6101");
}

TEST_CASE("a callee that stops being punctual") {
  check_edit_reaches(R"(  punctual leaf : Integer -> Integer
  leaf (n) = n

  punctual top : Integer -> Integer
  top (n) = leaf n
)",
                     "punctual leaf :", "leaf :", "CDX6001");
}

TEST_CASE("a definition that a claim unfolds") {
  check_edit_reaches(R"(  Bit = | On | Off

  start : Bit
  start = (On)

  claim starts-on : start === On
  proof starts-on = Refl
  qed
)",
                     "(On)", "(Off)", "CDX2001");
}

TEST_CASE("a new constructor") {
  check_edit_reaches(R"(  Bit = | On | Off

  value : Bit -> Integer
  value (b) = when b is On -> 1 is Off -> 0
)",
                     "| Off", "| Off | Unknown", "CDX2070");
}

TEST_CASE("an edit that keeps a callee's summary runs the rules on that callee alone") {
  Workspace workspace(R"(Chapter: Edits

  Cell = record { n : Integer }

  touch : Cell -> Cell
  touch (c) = Cell { n = 1 }

  use : Cell -> Integer
  use (c) = let d = touch c in c.n
)");
  REQUIRE(workspace.report() == "");
  const uint64_t before = workspace.runs("item-verdict");
  workspace.replace("n = 1", "n = 2");
  CHECK(workspace.report() == "");
  CHECK(workspace.runs("item-verdict") == before + 1);
}

}  // namespace
}  // namespace codex::test
