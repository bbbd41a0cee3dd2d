#include <doctest/doctest.h>

#include "ide/round_trip.h"
#include "ide/round_trip_text.h"
#include "trip/trip.h"

namespace codex::test {
namespace {

/// The text is part of what comes back, to the letter.
void check_itself(const std::string& definitions) {
  const Source source(definitions);
  const roc::ReadBack back = ide::read_unit_back(source.view(), source.emitted());
  REQUIRE_MESSAGE(!back.fault, back.fault->text());
  CHECK_MESSAGE(back.codex.find(definitions) != std::string::npos, back.codex);
}

ide::RoundTripText preview(std::string_view definitions, std::string_view name) {
  const Source source(definitions);
  const ide::UnitView view = source.view();
  return ide::round_trip_text(view, *view.program.find(source.workspace.definition(name)));
}

TEST_CASE("a local keeps its name beside the store's numbered ones") {
  check_itself(R"(
  patch : List Integer -> Integer
  patch (xs) = list-length (list-set-at xs 0 5)

  opening : Integer =
    let xs = [1, 2]
    in let store-1 = patch xs
    in store-1 + list-at xs 0
)");
}

TEST_CASE("a tail that is a view comes back in its pattern") {
  const Source source(R"(
  patch : List Integer -> Integer
  patch (xs) = when xs
    is Nil -> 0
    is Cons (x) (rest) -> list-length (list-set-at rest 0 x)

  opening : Integer = let xs = [7, 2] in patch xs + list-at xs 1
)");
  const std::string codex = codex_of(source.emitted());
  CHECK_MESSAGE(codex.find("is Cons (x) (rest) ->") != std::string::npos, codex);
  CHECK(output_of(codex) == "8\n");
}

TEST_CASE("plain definitions come back as themselves") {
  check_itself(R"(
  sum-pair : (Integer, Integer) -> Integer
  sum-pair (p) = when p
    is (x, y) -> x + y

  grouped : Integer, Integer -> Boolean
  grouped (a) (b) = (a + b) * 2 - (a - b) / 3 > (-a) and not (a == b or b < 0)

  greeting : Text, Char -> Text
  greeting (name) (mark) = if mark == '!' then "Hi \"${x}\" " & name & "\n" else name

  doubled : List Integer -> List Integer
  doubled (xs) = for x in xs -> x * 2

  shifted : List Integer -> List Integer
  shifted (xs) = map-list (\x ->
    let next = x + 1
    in next * next) xs

  length-of : List a -> Integer
  length-of (xs) = when xs
    is Nil -> 0
    is Cons (_) (rest) -> 1 + length-of rest

  same : Eq a => a, a -> Boolean
  same (left) (right) = left == right

  étagère : Integer -> Integer
  étagère (é) = é + 1

  halved : Real -> Real
  halved (x) =
    let half = x / 2.0
    in half + 0.25

  gathered : LinkedList Integer -> List Integer
  gathered (items) = __linked-list-to-list (__linked-list-push items 1)
)");
}

TEST_CASE("types come back as themselves") {
  check_itself(R"(
  Point = record {
    across : Integer,
    label : Text
  }

  Tree (a) =
    | Leaf
    | Node (Tree a) (a)
)");
}

TEST_CASE("threaded definitions come back with their doors, and with no state or temporary") {
  check_itself(R"(
  plot : Integer, Integer -> Integer
  plot (base) (x) = poke-32 base (x * 4) (peek-byte base x + peek-16 base 2)

  guarded : Integer -> Integer
  guarded (base) = if peek-byte base 0 > 0 and plot base 1 == 0 then 1 else 0
)");
  check_itself(R"(
  status : Integer -> [Device.Port] Integer
  status (port) = port-in-byte port

  opening : [Console, Device.Port] Nothing = act
    value <- status 96
    print-line-uni (show value)
  end
)");
}

TEST_CASE("mutual tail calls come back as calls, with or without a state") {
  check_itself(R"(
  is-even : Integer -> Boolean
  is-even (n) = if n == 0 then True else is-odd (n - 1)

  is-odd : Integer -> Boolean
  is-odd (n) = if n == 0 then False else is-even (n - 1)

  skip : List a, Integer -> List a
  skip (xs) (at) = if peek-byte at 0 == 0 then xs else scan xs (at + 1)

  scan : List a, Integer -> List a
  scan (xs) (at) = if at > 9 then scan [] (at - 9) else skip xs (peek-byte at 1)
)");
}

TEST_CASE("a kernel comes back with its Device") {
  const Workspace workspace(R"(Chapter: Kernel
  cites Gpu chapter DeviceEffect

Section: Body

  double-at : Integer, Integer -> [Device] Integer
  double-at (buffer) (gid) = act
    value <- device-load buffer gid
    device-store buffer gid (value * 2 / 3)
  end
)");
  const ide::UnitView view(workspace.snapshot(), Workspace::file());
  const std::string codex = ide::read_unit_back(view, roc::emit_unit(view.program).modules).codex;
  CHECK_MESSAGE(codex.ends_with(workspace.text().substr(workspace.offset("  double-at"))), codex);
}

TEST_CASE("an opening that gives a sum comes back as itself") {
  const std::string opening = "  opening : Size = Medium 3 \"wide\"\n";
  const std::string codex =
      codex_of(Source("  Size =\n   | Medium (Integer) (Text)\n   | Large\n\n" + opening).emitted());
  CHECK_MESSAGE(codex.ends_with(opening), codex);
  CHECK(output_of(codex) == "Medium 3 wide\n");
}

TEST_CASE("writes that other holders see come back in place, with no store") {
  const std::string definitions = R"(
  bump : List Integer, Integer -> Integer
  bump (xs) (i) =
    let before = list-at xs i
    in let written = list-set-at xs i (before + 1)
    in before

  raise : Counter -> Integer
  raise (counter) = (counter revised { total = counter.total + 1 }).total

  opening : Integer =
    let xs = [1, 2]
    in let counter = Counter { total = bump xs 1 }
    in let first = raise counter
    in first * 100 + counter.total * 10 + list-at xs 1
)";
  const Modules modules = Source("  Counter = record { total : Integer }\n" + definitions).emitted();
  REQUIRE(modules[0].text.find("empty_store") != std::string::npos);
  const std::string codex = codex_of(modules);
  CHECK_MESSAGE(codex.ends_with(definitions), codex);
  CHECK(codex.find("Store") == std::string::npos);
  CHECK(output_of(codex) == "333\n");
}

TEST_CASE("`==` on shared lists, and on what holds them, comes back as itself") {
  const std::string definitions = R"(
  clear : List Integer -> Integer
  clear (xs) = list-length (list-set-at xs 0 0)

  opening : Boolean =
    let xs = [1, 2]
    in let size = clear xs
    in [Row xs size, Blank] == [Row [0, 2] 2, Blank] and Sheet { cells = xs } == Sheet { cells = xs }
)";
  const std::string types =
      "  Line =\n   | Row (List Integer) (Integer)\n   | Blank\n\n  Sheet = record { cells : List Integer "
      "}\n";
  const std::string codex = codex_of(Source(types + definitions).emitted());
  CHECK_MESSAGE(codex.ends_with(definitions), codex);
  CHECK(output_of(codex) == "True\n");
}

TEST_CASE("an effect that nothing handles comes back as its declaration") {
  const std::string effect =
      "  effect Clock where\n    ticks : [Clock] Integer\n    wait : Integer -> [Clock] Nothing\n";
  const std::string user = R"(
  elapsed : Integer -> [Clock] Integer
  elapsed (start) = act
    wait 1
    ticks
  end
)";
  const Source source(effect + user);
  const std::string codex = ide::read_unit_back(source.view(), source.emitted()).codex;
  CHECK_MESSAGE(codex.find(effect) != std::string::npos, codex);
  CHECK_MESSAGE(codex.ends_with(user), codex);
}

TEST_CASE("the preview gives one definition, with the effects of what it calls") {
  const std::string fill = R"(  fill : List Integer, Integer -> [Console] List Integer
  fill (xs) (i) = act
    say (total xs + peek-byte 4096 i)
    list-set-at xs i 0
  end
)";
  const ide::RoundTripText trip = preview(R"(
  say : Integer -> [Console] Nothing
  say (n) = print-line-uni (show n)

  total : List Integer -> Integer
  total (xs) = list-length xs

)" + fill,
                                          "fill");
  CHECK(trip.codex == fill);
  CHECK(trip.remarks.empty());
}

TEST_CASE("the preview says what the trip loses") {
  const auto loses = [](std::string_view definitions, std::string_view word) {
    const ide::RoundTripText trip = preview(definitions, "f");
    CHECK(trip.codex.starts_with("  f : "));
    REQUIRE(trip.remarks.size() == 1);
    CHECK_MESSAGE(trip.remarks[0].find(word) != std::string::npos, trip.remarks[0]);
  };
  loses("  f : Integer between 0 and 9 -> Integer\n  f (n) = n\n", "Bounds");
  loses(
      "  Byte = record { value : Integer between 0 and 255 clamping }\n\n"
      "  f : Integer -> Byte\n  f (n) = Byte { value = n }\n",
      "Bounds");
  loses("  f : linear Integer -> linear Integer\n  f (n) = n\n", "Linearity");
  loses("  Metre = unit Integer\n\n  f : Metre -> Metre\n  f (n) = n\n", "Units");
  loses(
      "  effect Ask where\n    ask : [Ask] Integer\n\n"
      "  f : Integer -> Integer\n  f (n) = with Ask ask\n    ask (resume) = resume n\n",
      "Handlers");
}

}  // namespace
}  // namespace codex::test
