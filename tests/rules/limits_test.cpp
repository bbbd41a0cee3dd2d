#include <doctest/doctest.h>

#include "support/repeated.h"
#include "support/workspace.h"

namespace codex::test {
namespace {

std::string codes_of(const std::string& items) {
  return Workspace("Chapter: Limits\n\n" + items + "\n").codes();
}

TEST_CASE("a list literal holds 65504 elements") {
  CHECK(codes_of("  table : List Integer = [" + repeated("0, ", 65503) + "0]") == "");
  CHECK(codes_of("  table : List Integer = [" + repeated("0, ", 65504) + "0]") == "CDX9004");
}

TEST_CASE("errors go on past Cobblestone's cap, which is marked") {
  const auto wrong = [](size_t count) {
    return "  all : List Integer = [" + repeated("#11111111111111111, ", count) + "0]";
  };
  CHECK(codes_of(wrong(20)) + " " == repeated("CDX2071 ", 20));
  CHECK(codes_of(wrong(22)) == repeated("CDX2071 ", 20) + "CDX0001 CDX2071 CDX2071");
}

TEST_CASE("a type may nest 64 levels") {
  const auto nested = [](size_t lists) {
    return "  deep : " + repeated("List (", lists) + "Integer" + repeated(")", lists) + " = []";
  };
  CHECK(codes_of(nested(63)) == "");
  CHECK(codes_of(nested(64)) == "CDX4025");
}

TEST_CASE("a claim about a definition that never ends runs out of fuel, and its sibling is checked") {
  CHECK(codes_of(R"(  Nat = | Zero | Next (Nat)

  climb : Nat -> Nat
  climb (n) = climb (Next n)

  claim ends : climb Zero === Zero
  proof ends = Refl
  qed

  small : Integer between 0 and 1 = 2)") == "LSP0004 CDX2050");
}

}  // namespace
}  // namespace codex::test
