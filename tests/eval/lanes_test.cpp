#include "ide/lanes.h"

#include <doctest/doctest.h>

namespace codex::ide {

TEST_CASE("lanes are compared as Cobblestone compares output") {
  CHECK_FALSE(first_parting({{"a", LaneStatus::Finished, "\x01one\r\ntwo\r\n\r\n"},
                             {"b", LaneStatus::Finished, "one\ntwo"},
                             {"c", LaneStatus::Refused, ""}}));
}

TEST_CASE("the earliest difference is the one reported") {
  const auto parting = first_parting({{"a", LaneStatus::Finished, "1\n2\n3\n"},
                                      {"b", LaneStatus::Finished, "1\n2\n4\n"},
                                      {"c", LaneStatus::Finished, "1\n"}});
  REQUIRE(parting);
  CHECK(parting->second == "c");
  CHECK(parting->line == 2);
  CHECK(parting->first_has == "\"2\"");
  CHECK(parting->second_has == "the end");
}

TEST_CASE("a trap agrees only with a trap after the same output") {
  CHECK_FALSE(first_parting({{"a", LaneStatus::Trapped, "1\n"}, {"b", LaneStatus::Trapped, "1\n"}}));
  const auto parting = first_parting({{"a", LaneStatus::Finished, "1\n"}, {"b", LaneStatus::Trapped, "1\n"}});
  REQUIRE(parting);
  CHECK(parting->second_has == "a trap");
}

TEST_CASE("a buffer is a size and the words that repeat in it") {
  CHECK(BufferFill::parse("8")->pattern == std::vector{0});
  CHECK(BufferFill::parse("8:3,-1")->pattern == std::vector{3, -1});
  for (const char* wrong : {"", "-1", "8:", "8,1", "8:1,", "8:4294967296", "99999999999"}) {
    CHECK_FALSE(BufferFill::parse(wrong));
  }
}

}  // namespace codex::ide
