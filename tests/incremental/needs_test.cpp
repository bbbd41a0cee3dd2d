#include <doctest/doctest.h>

#include <array>
#include <random>

#include "base/format.h"
#include "core/lower.h"
#include "incremental/answers.h"
#include "threading/function_values.h"

namespace codex::test {
namespace {

/// Each name threads the state, or prints, in another way. `ping` and `pong` call each other.
std::string program_with(std::string_view ping, std::string_view pong) {
  return fmt::format(R"(Chapter: Main

  Box = record {{ run : Integer -> Integer }}

  plain : Integer -> Integer
  plain (n) = n + 1

  direct : Integer -> Integer
  direct (n) = peek-32 n 0

  twice : (Integer -> Integer), Integer -> Integer
  twice (f) (n) = f (f n)

  thrice : (Integer -> Integer), Integer -> Integer
  thrice (f) (n) = f (twice f n)

  unbox : Box, Integer -> Integer
  unbox (box) (n) = (box.run) n

  through : Integer -> Integer
  through (n) = unbox (Box {{ run = plain }}) n

  ping : Integer -> Integer
  ping (n) = if n < 1 then {} else pong (n - 1)

  pong : Integer -> Integer
  pong (n) = if n < 1 then {} else ping (n - 1)

  opening : Integer
  opening = ping 3 + through 1 + twice direct 2 + twice plain 2 + thrice direct 1 + unbox (Box {{ run = direct }}) 3
)",
                     ping, pong);
}

/// How many whole solves it takes to follow that edit of `ping`.
uint64_t solves(std::string_view before, std::string_view after) {
  Workspace workspace(program_with(before, "0"));
  const auto solve = [&] {
    REQUIRE(workspace.report() == "");
    threading::with_function_values_typed(core::program(*workspace.unit(), Workspace::file()));
    return workspace.runs("needs");
  };
  const uint64_t first = solve();
  REQUIRE(first == 1);
  workspace.write(Workspace::kMain, program_with(after, "0"));
  return solve() - first;
}

}  // namespace

TEST_CASE("an edit that changes no other definition's needs keeps the flow of function values") {
  CHECK(solves("0", "plain n * 2") == 0);
  CHECK(solves("0", "twice (\\m -> m * 2) n") == 0);
  CHECK(solves("direct n", "direct (through n)") == 0);
  CHECK(solves("through n", "through (plain n) + through 2") == 0);
}

TEST_CASE("any other edit solves it again") {
  CHECK(solves("0", "through n") == 1);
  CHECK(solves("through n", "0") == 1);
  CHECK(solves("twice plain n", "twice direct n") == 1);
  CHECK(solves("0", "unbox (Box { run = plain }) n") == 1);
}

TEST_CASE("an edit that reorders mentions renumbers the copies as a fresh start does") {
  const auto program = [](std::string_view first, std::string_view second) {
    return fmt::format(R"(Chapter: Main

  apply : (Integer -> [e] a), Integer -> [e] a
  apply (f) (n) = f n

  says : [Console] Nothing = apply (\n -> print-line-uni (show n)) 1
  pokes : [Console] Nothing = print-line-uni (show (apply (\n -> poke-32 n 0 1) 8))

  opening : [Console] Nothing = act
    {}
    {}
  end
)",
                       first, second);
  };
  Workspace workspace(program("says", "pokes"));
  REQUIRE(workspace.report() == "");
  all_answers(workspace.snapshot());
  workspace.write(Workspace::kMain, program("pokes", "says"));
  CHECK(all_answers(workspace.snapshot()) == all_answers(Workspace(program("pokes", "says")).snapshot()));
}

TEST_CASE("needs that were kept across seeded edits equal those of a fresh start") {
  const std::vector<std::string> bodies = {"0",
                                           "plain n",
                                           "direct n",
                                           "through n",
                                           "through (plain n)",
                                           "direct (through n)",
                                           "peek-32 n 4",
                                           "through (n + ",
                                           "thrice plain n",
                                           "thrice through n",
                                           "twice direct n",
                                           "twice direct n",
                                           "(\\m -> through m) n",
                                           "let f = through in f n"};
  std::mt19937 random(1);
  Workspace workspace;
  std::array<std::string, 2> edited = {"0", "0"};
  for (int round = 0; round < 200; ++round) {
    edited[random() % 2] = bodies[random() % bodies.size()];
    const std::string text = program_with(edited[0], edited[1]);
    workspace.write(Workspace::kMain, text);
    CAPTURE(text);
    REQUIRE(all_answers(workspace.snapshot()) == all_answers(Workspace(text).snapshot()));
  }
}

}  // namespace codex::test
