#include "db/memos.h"

#include <doctest/doctest.h>

namespace codex::db {
namespace {

constexpr Query kSquare{"square"};

uint64_t square(Memos& memos, uint64_t number, Fingerprint stamp = 1) {
  return *memos.get<uint64_t>(kSquare, number, stamp, [&] { return number * number; });
}

}  // namespace

TEST_CASE("results are kept as the table grows, and redone under a new stamp") {
  Memos memos;
  for (int pass = 0; pass < 2; ++pass) {
    for (uint64_t number = 0; number < 5000; ++number) REQUIRE(square(memos, number) == number * number);
  }
  CHECK(memos.runs("square") == 5000);
  square(memos, 7, 2);
  CHECK(memos.runs("square") == 5001);
  CHECK(memos.size() == 5000);
}

TEST_CASE("a sweep drops what was not used since the one before") {
  Memos memos;
  for (uint64_t number = 0; number < 1000; ++number) square(memos, number);
  memos.sweep();
  for (uint64_t number = 0; number < 10; ++number) square(memos, number);
  memos.sweep();
  CHECK(memos.size() == 10);
  CHECK(square(memos, 9) == 81);
  CHECK(memos.runs("square") == 1000);
}

}  // namespace codex::db
