#include "base/cce.h"

#include <doctest/doctest.h>

namespace codex::cce {

TEST_CASE("characters of one unit are ordered by frequency") {
  CHECK(encode("0 eEA?é\n") == std::string{3, 2, 13, 39, 41, 68, 97, 1});
  CHECK(code_of(U'у') == 127);
}

TEST_CASE("other characters are framed") {
  CHECK(encode("À") == "\xC1\x80");
  CHECK(encode("€") == "\xE9\xA8\x90");
  CHECK(encode("⊢\t") == std::string{68, 68});
  CHECK_FALSE(contains(U'⊢'));
}

TEST_CASE("every character of the alphabet comes back") {
  for (uint32_t code = 0; const auto code_point = code_point_of(code); ++code) {
    std::string units;
    append_code(units, code);
    std::string lowest;
    append_code(lowest, code_of(*code_point));
    REQUIRE(encode(decode(units)) == lowest);
  }
}

TEST_CASE("a broken frame decodes as one replacement character") {
  CHECK(decode("\xE9\xA8\x0D") ==
        "\uFFFD"
        "e");
  CHECK(decode("\x80") == "\uFFFD");
}

}  // namespace codex::cce
