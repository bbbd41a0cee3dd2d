#include <atomic>

#include "base/fuel.h"
#include "eval/program.h"

namespace codex::eval {
namespace {

std::string countdown(int from) {
  return R"(
  ping : Integer -> Integer
  ping (n) = if n == 0 then 0 else (\m -> pong m) (n - 1)

  pong : Integer -> Integer
  pong (n) = when n
   is 0 -> 1
   is otherwise -> ping (n - 1)

  opening : Integer = ping )" +
         std::to_string(from) + "\n";
}

constexpr std::string_view kEndless = R"(
  spin : Integer -> Integer
  spin (n) = spin n

  opening : Integer = spin 0
)";

}  // namespace

TEST_CASE("tail calls take no stack, through other functions and closures too") {
  const Ran many(countdown(300'001), {.limits = {.call_depth = 4}});
  CHECK(many.story() == "1\n");
}

TEST_CASE("a loop's memory does not depend on its length") {
  const auto peak = [](const std::string& count) {
    return Ran("  loop : Integer -> Integer\n  loop (n) = if n == 0 then 0 else loop (n - 1)\n\n"
               "  opening : Integer = loop " +
               count + "\n")
        .outcome.peak_bytes;
  };
  CHECK(peak("1000000") == peak("10"));
}

TEST_CASE("garbage is freed, cycles too, and what is live survives") {
  const Ran ran(R"(
  Ring = | Ring (List Ring)

  churn : Integer, List Text -> List Text
  churn (n) (kept) =
   if n == 0 then kept
   else let links = []
   in let closed = list-push links (Ring links)
   in churn (n - 1) (if int-mod n 50000 == 0 then list-push kept (show n & "!") else kept)

  opening : Text = text-concat-list (churn 150000 [])
)",
                {.limits = {.memory_bytes = 12 << 20}});
  CHECK(ran.story() == "150000!100000!50000!\n");
}

TEST_CASE("a program that keeps too much traps") {
  const Ran ran(R"(
  double : Text -> Text
  double (text) = double (text & text)

  opening : Text = double "ab"
)",
                {.limits = {.memory_bytes = 8 << 20}});
  CHECK(ran.outcome.ending == Ending::Trapped);
  CHECK(ran.story() == "out of memory: the program needs more than 8 MB");
}

TEST_CASE("deep values are compared and freed without the host's stack") {
  CHECK(shown("chain 200000 End == chain 200000 End", R"(
  Chain = | End | Link (Chain) (Integer)

  chain : Integer, Chain -> Chain
  chain (n) (rest) = if n == 0 then rest else chain (n - 1) (Link rest n)
)") == "True");
}

TEST_CASE("endless recursion traps, and its calls are counted") {
  const Ran ran(R"(
  deeper : Integer -> Integer
  deeper (n) = 1 + deeper n

  opening : Integer = 1 + deeper 0
)",
                {.limits = {.call_depth = 1000}});
  CHECK(ran.outcome.ending == Ending::Trapped);
  REQUIRE(ran.outcome.calls.size() == 2);
  CHECK(ran.outcome.calls[0].function.text() == "deeper");
  CHECK(ran.outcome.calls[0].repeats == 999);
  CHECK(ran.outcome.calls[1].function.text() == "opening");
}

TEST_CASE("a budget stops an endless loop, and endless retries") {
  CHECK(Ran(kEndless, {.limits = {.steps = 10'000}}).outcome.ending == Ending::OverBudget);
  const Ran retries(R"(
  opening : [Console] Nothing = act
   trying 9000000000 times
    fail "again"
   end
  end
)",
                    {.limits = {.steps = 10'000}});
  CHECK(retries.outcome.ending == Ending::OverBudget);
}

TEST_CASE("a run can be cancelled") {
  const test::Workspace workspace(
      "Chapter: Test\n\nSection: Body\n"
      R"(
  spin : Integer -> Integer
  spin (n) = spin n

  opening : [Console] Integer = act
   print-line-uni "started"
   spin 0
  end
)");
  const core::Program program = core::program(*workspace.unit(), test::Workspace::file());
  std::atomic<bool> cancelled = false;
  const CancelScope scope(&cancelled);
  CHECK_THROWS_AS(run(program, {.write = [&](std::string_view) { cancelled = true; }}), Cancelled);
}

}  // namespace codex::eval
