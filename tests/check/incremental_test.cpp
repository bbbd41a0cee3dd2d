#include <doctest/doctest.h>

#include "check/body.h"
#include "support/workspace.h"

namespace codex::test {
namespace {

constexpr const char* kProgram = R"(Chapter: A

 Some prose.

  Point = record { across : Integer }

  double : Integer -> Integer
  double (n) = n * 2

  quadruple : Integer -> Integer
  quadruple (n) = double (double n)

  leftmost : Point -> Integer
  leftmost (p) = p.across

  inferred (n) = n + 10

  uses-inferred : Integer
  uses-inferred = inferred 1
)";

/// How many bodies the edit makes the checker run on.
uint64_t checked_after(Workspace& workspace, std::string_view before, std::string_view after) {
  workspace.report();
  const uint64_t runs = workspace.runs("check-body");
  workspace.replace(before, after);
  CHECK(workspace.report() == Workspace(workspace.text()).report());
  return workspace.runs("check-body") - runs;
}

TEST_CASE("an edit checks again only the items that read what changed") {
  Workspace workspace(kProgram);
  CHECK(checked_after(workspace, "Some prose.", "Other\n prose.") == 0);
  CHECK(checked_after(workspace, "n * 2", "n + n") == 1);
  CHECK(checked_after(workspace, "n + 10", "n + 11") == 1);
  CHECK(checked_after(workspace, "n + 11", "show (n + 11)") == 2);
  CHECK(checked_after(workspace, "double : Integer -> Integer", "double : Integer -> [Console] Integer") ==
        2);
  CHECK(checked_after(workspace, "{ across : Integer }", "{ across : Integer, down : Integer }") == 2);
  CHECK(checked_after(workspace, "  leftmost :", "  fresh : Integer = 1\n\n  leftmost :") == 1);
}

TEST_CASE("a new definition settles a name that was undefined, or that meant a builtin") {
  Workspace workspace("Chapter: A\n  f : Integer = missing + text-length \"a\"\n");
  CHECK(workspace.codes() == "CDX3002");
  workspace.replace("  f :", "  missing : Integer = 1\n  f :");
  CHECK(workspace.codes() == "");
  workspace.replace("  f :", "  text-length : Char -> Integer\n  text-length (c) = 1\n  f :");
  CHECK(workspace.codes() == "CDX3005 CDX2001");
}

TEST_CASE("a body with an undefined name is not checked again for a signature that it does not read") {
  Workspace workspace("Chapter: A\n  f : Integer = missing\n  g : Integer\n  g = fail \"\"\n");
  CHECK(checked_after(workspace, "g : Integer", "g : Text") == 1);
}

TEST_CASE("a place in another item follows that item's indentation") {
  Workspace workspace("Chapter: A\n  punctual f : Integer -> Integer\n  f (n) = n\n  g : Integer = f True\n");
  workspace.report();
  workspace.replace("punctual f", "punctual   f");
  CHECK(workspace.diagnostics() == Workspace(workspace.text()).diagnostics());
}

TEST_CASE("units share a body where its names resolve alike, and only there") {
  Workspace workspace;
  workspace.write("quires.tsv", "Lib\tlib\n");
  workspace.write("lib/Shared.codex", "Chapter: Shared\n  alike : Integer = 1\n  borrows : Integer = base\n");
  workspace.write("one.codex", "Chapter: One\n  cites Lib chapter Shared\n  base : Integer = 1\n");
  workspace.write("two.codex", "Chapter: Two\n  cites Lib chapter Shared\n  base : Text = \"a\"\n");
  const auto body_in = [&](std::string_view root, std::string_view name) {
    return check::body(*workspace.unit(root), workspace.definition(name, "lib/Shared.codex"));
  };
  CHECK(body_in("one.codex", "alike") == body_in("two.codex", "alike"));
  CHECK(body_in("one.codex", "borrows")->diagnostics.empty());
  CHECK(body_in("two.codex", "borrows")->diagnostics.size() == 1);
  const uint64_t runs = workspace.runs("check-body");
  CHECK(body_in("one.codex", "borrows")->diagnostics.empty());
  CHECK(workspace.runs("check-body") == runs);
}

}  // namespace
}  // namespace codex::test
