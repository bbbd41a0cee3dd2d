#include "eval/program.h"
#include "eval/show.h"

namespace codex::eval {

TEST_CASE("a plain Integer traps where a wrapping one wraps") {
  constexpr std::string_view kAdd = R"(
  add : Integer wrapping, Integer -> Integer
  add (a) (b) = a + b
)";
  CHECK(shown("add 9223372036854775807 1", kAdd) == "-9223372036854775808");
  CHECK(shown("9223372036854775807 + 1") == "9223372036854775807 + 1 overflows");
  CHECK(shown("4000000000 * 4000000000") == "4000000000 * 4000000000 overflows");
  CHECK(shown("#8000000000000000 / (0 - 1)") == "-9223372036854775808 / -1 overflows");
  CHECK(shown("int-mod 1 (1 - 1)") == "division by zero");
  CHECK(shown("abs #8000000000000000") == "-9223372036854775808");
  CHECK(shown("3 ^ 41") == "-420491770248316829");
  CHECK(shown("int-mod (-7) (-3)") == "2");
  CHECK(shown("bit-shl 3 63") == "-9223372036854775808");
}

TEST_CASE("__narrow traps outside the band that it flows into") {
  constexpr std::string_view kBands = R"(
  Byte = record { value : Integer between 0 and 255 }

  takes : Integer between 0 and 9 -> Integer
  takes (n) = n

  gives : Integer -> Integer between 0 and 9
  gives (n) = __narrow n
)";
  CHECK(shown("takes (__narrow (gives 9 + 0))", kBands) == "9");
  CHECK(shown("takes (__narrow (text-length \"0123456789\"))", kBands) == "10 is not between 0 and 9");
  CHECK(shown("gives 12", kBands) == "12 is not between 0 and 9");
  CHECK(shown("(Byte { value = __narrow (abs 256) }).value", kBands) == "256 is not between 0 and 255");
}

TEST_CASE("Reals show truncated, and in exponent form from 2^63") {
  CHECK(show_real(4000) == "4000.0");
  CHECK(show_real(2.0 / 3) == "0.666666666666666");
  CHECK(show_real(-0.0) == "-0.0");
  CHECK(show_real(12345678901234567.0) == "12345678901234568.0");
  CHECK(show_real(-0x1p63) == "-9.22337203685478e+18");
  CHECK(show_real(1e300) == "1.0e+300");
  CHECK(shown("0.0 / 0.0") == "nan");
  CHECK(shown("to-real-approx 0.1") == "0.100000001490116");
  CHECK(shown("to-real-trapping 1.0 / to-real-trapping 0.0") == "1 / 0 is not a finite Real");
  CHECK(shown("real-to-int (1.0 / 0.0)") == "-9223372036854775808");
}

TEST_CASE("a negative shift count or Char traps") {
  CHECK(shown("bit-shl 1 (negate (abs 1))").starts_with("a shift's count is negative"));
  CHECK(shown("char-to-text (code-to-char (0 - 1))").starts_with("a negative Char"));
  CHECK(shown("char-encode (code-to-char (0 - 1))").starts_with("a negative Char"));
}

TEST_CASE("a race whose last task waits has no model") {
  CHECK(shown("race [\\x -> 1, \\x -> 2]") == "2");
  CHECK(shown("race [\\x -> 1, \\x -> await (fork (\\y -> 2))]").starts_with("`race` has no model"));
}

TEST_CASE("an index outside a list or a text traps") {
  CHECK(shown("list-at [1, 2] 2") == "index 2 is out of range: the length is 2");
  CHECK(shown("char-code-at \"ab\" (-1)") == "index -1 is out of range: the length is 2");
  CHECK(shown("list-length (list-insert-at [1] 2 0)") == "index 2 is out of range: the length is 1");
  CHECK(shown("substring \"abc\" 2 2") == "`substring` from 2 for 2 is out of range: the length is 3");
  CHECK(shown("substring \"abc\" 3 0") == "");
}

TEST_CASE("texts that share a store stay apart") {
  CHECK(shown(R"(let a = "ab" & "c" in let b = a & "d" in let c = a & "e" in b & c & a & (c & c))") ==
        "abcdabceabcabceabce");
}

TEST_CASE("an opening prints by its type") {
  CHECK(Ran("  opening : Boolean = 1 < 2\n").story() == "True\n");
  CHECK(Ran("  opening : Real = 1.5\n").story() == "1.5\n");
  CHECK(Ran("  opening : List Integer = [1]\n").story() == "");
  CHECK(Ran("  opening : Char = 'a'\n").story() == "");
  CHECK(Ran("  Size = | Small | Sized (Integer) (Text)\n\n  opening : Size = Sized 3 \"m\"\n").story() ==
        "Sized 3 m\n");
}

TEST_CASE("read-line gives each line, and then None") {
  int asked = 0;
  const auto input = [&] { return asked++ == 0 ? std::optional<std::string>("été") : std::nullopt; };
  const Ran ran(R"(  cites Foreword chapter Maybe

  said : Maybe Text -> Text
  said (line) = when line
   is Just (text) -> text
   is None -> "."

  opening : [Console] Text = act
   first <- read-line
   second <- read-line
   said first & said second
  end
)",
                {.read_line = input});
  CHECK(ran.story() == "été.\n");
}

}  // namespace codex::eval
