#include <doctest/doctest.h>

#include "support/workspace.h"

namespace codex::test {
namespace {

constexpr std::string_view kQuoting = R"(Chapter: Main
  quotes "sha256:00aa" as Doubling
  trusting "f00d" "beef" 9000
  trusting above 5000

  opening : Integer = twice 21

%%QUOTED-WORKS%%
WORK 11bb someone 5 f00d 5167 2
Chapter: Unquoted
  twice : Text = (((
WORK 00aa someone 7 f00d 5167 3
Chapter: Doubling
  twice : Integer -> Integer
  twice (n) = n * 2
)";

std::string codes_with(std::string_view old_text, std::string_view replacement) {
  Workspace workspace{std::string(kQuoting)};
  REQUIRE(workspace.report() == "");
  workspace.replace(old_text, replacement);
  return workspace.codes();
}

TEST_CASE("an admitted work joins the unit, and no other does") {
  CHECK(codes_with("twice 21", "twice \"21\"") == "CDX2001");
  CHECK(codes_with("twice 21", "thrice 21") == "CDX3002");
}

TEST_CASE("a quotation that is not admitted gets one message") {
  CHECK(codes_with("sha256:00aa", "sha256:22cc") == "CDX3020");
  CHECK(codes_with("7 f00d 5167", "7 f00d -") == "CDX3022");
  CHECK(codes_with("7 f00d", "7 dead") == "CDX3023");
  CHECK(codes_with("9000", "4999") == "CDX3025");
  CHECK(codes_with("  trusting above 5000\n", "") == "CDX3026");
}

}  // namespace
}  // namespace codex::test
