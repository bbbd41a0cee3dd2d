#include <doctest/doctest.h>

#include "support/workspace.h"

namespace codex::test {
namespace {

/// The text after the fix of its one diagnostic, which must leave nothing to report.
std::string after_fix(const std::string& items) {
  const std::string header = "Chapter: Fixes\n\n";
  const Workspace workspace(header + items);
  const Diagnostics found = workspace.diagnostics();
  REQUIRE(found.size() == 1);
  REQUIRE(found[0].fixes.size() == 1);
  const std::string fixed = workspace.fixed(found[0].fixes[0]);
  CHECK(Workspace(fixed).report() == "");
  return fixed.substr(header.size());
}

const std::string kSize =
    "  Shape = | Dot | Line (Integer) | Box (Integer) (Integer)\n\n  size : Shape -> Integer\n";

TEST_CASE("missing arms are added in the layout of the others") {
  CHECK(after_fix(kSize + "  size (s) = when s\n    is Dot -> 1\n") ==
        kSize + "  size (s) = when s\n    is Dot -> 1\n    is Line (_) -> 0\n    is Box (_) (_) -> 0\n");
  CHECK(after_fix(kSize + "  size (s) = when s is Dot -> 1 is Line (n) -> n\n") ==
        kSize + "  size (s) = when s is Dot -> 1 is Line (n) -> n is Box (_) (_) -> 0\n");
}

TEST_CASE("added arms do not fall into a nested when") {
  after_fix(kSize + "  size (s) = when s\n    is Line (n) -> when n is 0 -> 0 is otherwise -> 1\n");
}

TEST_CASE("literal arms get a catch-all") {
  CHECK(after_fix("  name : Integer -> Text\n  name (n) = when n\n    is 0 -> \"zero\"\n")
            .ends_with("is otherwise -> \"\"\n"));
}

TEST_CASE("an unproven range can be asserted") {
  const std::string take =
      "  take : Integer between 0 and 9 -> Integer\n  take (d) = d\n\n  f : Integer -> Integer\n";
  CHECK(after_fix(take + "  f (n) = take n\n") == take + "  f (n) = take (__narrow n)\n");
  CHECK(after_fix(take + "  f (n) = take (n + 1)\n") == take + "  f (n) = take (__narrow (n + 1))\n");
}

TEST_CASE("a builtin passed as a value is wrapped") {
  const std::string twice =
      "  call : (Text -> [Console] Nothing) -> [Console] Nothing\n  call (f) = f \"a\"\n\n  go : [Console] "
      "Nothing\n";
  CHECK(after_fix(twice + "  go = call print-line-uni\n") ==
        twice + "  go = call (\\x1 -> print-line-uni x1)\n");
}

}  // namespace
}  // namespace codex::test
