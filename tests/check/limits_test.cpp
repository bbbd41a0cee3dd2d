#include <doctest/doctest.h>

#include "base/format.h"
#include "check/support.h"

namespace codex::test {
namespace {

constexpr const char* kSibling = "  sibling : Text = 1\n";

TEST_CASE("a type that doubles sixty times ends in one error, and its siblings are still checked") {
  std::string text = "Chapter: A\n  huge : Integer\n  huge =\n   let a0 = 1\n";
  for (int i = 1; i <= 60; ++i) text += fmt::format("   in let a{} = (a{}, a{})\n", i, i - 1, i - 1);
  CHECK(Workspace(text + "   in 0\n" + kSibling).codes() == "LSP0003 CDX2001");
  CHECK(Workspace(text + "   in a60\n" + kSibling).codes() == "LSP0003 CDX2001");
}

TEST_CASE("a type that squares through definitions without signatures ends in one error") {
  std::string text = "Chapter: A\n  f0 (x) = (x, x)\n";
  for (int i = 1; i <= 5; ++i) text += fmt::format("  f{} (x) = f{} (f{} x)\n", i, i - 1, i - 1);
  CHECK(Workspace(text + "  user = f5 1\n" + kSibling).codes() == "LSP0003 CDX2001");
}

TEST_CASE("a long chain of definitions without signatures is inferred from its far end") {
  constexpr int kLength = 3000;
  std::string text = "Chapter: A\n";
  for (int i = 0; i < kLength; ++i) text += fmt::format("  link{} = link{}\n", i, i + 1);
  CHECK(scheme_of(Workspace(text + fmt::format("  link{} = 'a'\n", kLength)), "link0") == "Char");
}

TEST_CASE("a variable that is applied to a type and solved to Integer stays an Integer") {
  const Workspace workspace(R"(Chapter: A
  class Named where
    name-of : a -> Text
  instance Named Integer where
    name-of (n) = "number"
  describe : Named a => a b -> Integer
  describe (x) = 1
  apply : (a -> b), a -> b c
  apply (f) (x) = apply f x
  first = describe 42
  second = apply abs 1 + 1
)");
  CHECK(scheme_of(workspace, "first") == "Integer");
  CHECK(scheme_of(workspace, "second") == "Integer");
}

TEST_CASE("declarations that are made of themselves end") {
  const Workspace workspace(R"(Chapter: A
  Hen = unit Egg
  Egg = unit Hen
  Chain = | Link (Chain)
  count : Hen, Chain -> Boolean
  count (h) (c) = h + 1 > 2 | c == c
)");
  CHECK(workspace.codes() == "");
}

}  // namespace
}  // namespace codex::test
