#include <doctest/doctest.h>

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"
#include "check/support.h"
#include "check/type_reader.h"

namespace codex::test {
namespace {

bool holds_error(check::Type type) {
  for (const check::Type argument : type->arguments) {
    if (holds_error(argument)) return true;
  }
  return !type;
}

TEST_CASE("a type is shown as it is written") {
  for (const char* written : {
           "Integer, Text -> [Console] Nothing",
           "(a -> [e] b), List a -> [e] List b",
           "[Console.Read, FileSystem.Read \"logs\"] Text",
           "List (Integer between -128 and 127 wrapping) -> Integer wrapping",
           "(Integer, List (Text, Char)) -> Real approximate saturating",
           "Vector 4 (Real approximate) -> SizedVec 2 Boolean",
           "linear Task a -> a",
       }) {
    const Workspace workspace(fmt::format("Chapter: A\n  it : {}\n  it = fail \"\"\n", written));
    CHECK(scheme_of(workspace, "it") == written);
  }
}

TEST_CASE("every builtin's type can be read") {
  for (const builtins::Builtin& builtin : builtins::all()) {
    CAPTURE(std::string(builtin.name));
    CHECK(holds_error(check::builtin_scheme(Name::of(builtin.name)).type) == builtin.type.empty());
  }
}

TEST_CASE("a declaration gives each of its values a type") {
  const Workspace workspace(R"(Chapter: A
  Tree (a) = | Leaf | Fork (Tree a) (a) (Tree a)
  Span = unit Tick
  Tick = unit Integer
  Length = unit family Inch
    Inch = 1
    Foot = 12
  1 Span = 60 Tick
  effect Dice where
    roll : Integer -> [Dice] Integer
  class Sized where
    size-of : a -> Integer
  instance Sized Text where
    size-of (t) = text-length t
  doubled : Sized a => a -> Integer
  doubled (x) = size-of x * 2
)");
  REQUIRE(workspace.report() == "");
  CHECK(scheme_of(workspace, "Fork") == "Tree a, a, Tree a -> Tree a");
  CHECK(scheme_of(workspace, "Span") == "Tick -> Span");
  CHECK(scheme_of(workspace, "Foot") == "Integer -> Length");
  CHECK(scheme_of(workspace, "Length-to-Foot") == "Length -> Integer");
  CHECK(scheme_of(workspace, "Span-to-Tick") == "Span -> Tick");
  CHECK(scheme_of(workspace, "roll") == "Integer -> [Dice] Integer");
  CHECK(scheme_of(workspace, "size-of") == "a -> Integer");
  CHECK(scheme_of(workspace, "Sized-dict-Text") == "SizedDict Text");
  CHECK(scheme_of(workspace, "doubled") == "Text -> Integer");
}

TEST_CASE("a definition without a signature gets its most general type") {
  const Workspace workspace(R"(Chapter: A
  Point = record { across : Integer }
  early = late 1
  late (n) = show (n + 1)
  compose (f) (g) (x) = f (g x)
  leftmost (p) = p.across
  is-even (n) = if n == 0 then True else is-odd (n - 1)
  is-odd (n) = if n == 0 then False else is-even (n - 1)
)");
  REQUIRE(workspace.report() == "");
  CHECK(scheme_of(workspace, "early") == "Text");
  CHECK(scheme_of(workspace, "compose") == "(a -> [e] b), (c -> [e] a), c -> [e] b");
  CHECK(scheme_of(workspace, "leftmost") == "Point -> Integer");
  CHECK(scheme_of(workspace, "is-odd") == "Integer -> Boolean");
}

TEST_CASE("every expression and binder has its solved type") {
  const Workspace workspace(R"(Chapter: A
  Inner = record { level : Integer between 0 and 9 }
  Outer (a) = record { inner : Inner, extra : a }
  effect Dice where
    roll : Integer -> [Dice] Text
Section: Uses
  levels : List (Outer Char) -> List Integer
  levels (all) = for one in all -> one.inner.level + list-length [one.extra]
  rolled : Text
  rolled = with Dice (roll 6)
    roll (sides) (resume) = resume (show sides)
  nothing-decides : Integer
  nothing-decides = list-length []
)");
  REQUIRE(workspace.report() == "");
  CHECK(type_at(workspace, "levels", "one") == "Outer Char");
  CHECK(type_at(workspace, "levels", "one.inner.level") == "Integer between 0 and 9");
  CHECK(type_at(workspace, "levels", "list-length") == "List Char -> Integer");
  CHECK(type_at(workspace, "rolled", "sides") == "Integer");
  CHECK(type_at(workspace, "rolled", "resume") == "Text -> Text");
  CHECK(type_at(workspace, "nothing-decides", "[]") == "List _");
}

TEST_CASE("a body lists its effects, those under a handler or in a lambda too") {
  const Workspace workspace(R"(Chapter: A
  effect Dice where
    roll : [Dice] Integer
Section: Uses
  each : (a -> [e] b), a -> [e] b
  each (f) (x) = f x
  game : [Console] Nothing
  game = with Dice (each (\n -> print-line (show n)) roll)
    roll (resume) = resume (each (\n -> n) 4)
)");
  REQUIRE(workspace.report() == "");
  std::string uses;
  for (const check::EffectUse& use : body_of(workspace, "game")->effects) {
    uses += fmt::format("{} {}; ", use.callee, to_text(use.row));
  }
  CHECK(uses == "each [Console.Write]; print-line [Console.Write]; roll [Dice]; ");
}

TEST_CASE("a mismatch that Cobblestone never looks at is a warning, and marks the body") {
  const Workspace workspace(R"(Chapter: A
  Point = record { across : Integer }
  sound : List Point -> List Integer
  sound (points) = for p in points -> p.across
  unsound : List Point -> List Text
  unsound (points) = for p in points -> p.across
)");
  REQUIRE(workspace.diagnostics().size() == 1);
  CHECK(workspace.diagnostics()[0].code == Code::Overlooked);
  CHECK_FALSE(body_of(workspace, "sound")->is_mistyped);
  CHECK(body_of(workspace, "unsound")->is_mistyped);
}

}  // namespace
}  // namespace codex::test
