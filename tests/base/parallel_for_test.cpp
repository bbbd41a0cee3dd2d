#include <doctest/doctest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/fuel.h"
#include "base/threads.h"

namespace codex {
namespace {

struct FourThreads {
  FourThreads() { set_parallelism(4); }
  ~FourThreads() { set_parallelism(before); }

  unsigned before = parallelism();
};

/// Long enough that the loop asks for helpers.
void dawdle() { std::this_thread::sleep_for(std::chrono::microseconds(200)); }

}  // namespace

TEST_CASE_FIXTURE(FourThreads, "nested loops take every turn once") {
  std::vector<int> turns(400);
  parallel_for(20, [&](size_t row) {
    parallel_for(20, [&](size_t column) {
      dawdle();
      ++turns[row * 20 + column];
    });
  });
  CHECK(turns == std::vector<int>(400, 1));
}

TEST_CASE_FIXTURE(FourThreads, "a failure on any thread reaches the caller") {
  const auto work = [](size_t index) {
    dawdle();
    if (index >= 30) throw std::runtime_error("late");
  };
  CHECK_THROWS_WITH(parallel_for(100, work), "late");
}

TEST_CASE_FIXTURE(FourThreads, "cancelling stops the helpers too") {
  std::atomic<bool> cancelled = false;
  std::atomic<int> turns = 0;
  const CancelScope scope(&cancelled);
  const auto work = [&](size_t) {
    dawdle();
    if (++turns >= 20) cancelled = true;
  };
  CHECK_THROWS_AS(parallel_for(10'000, work), Cancelled);
  CHECK(turns <= 24);
}

}  // namespace codex
