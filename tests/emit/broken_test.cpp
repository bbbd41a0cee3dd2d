#include "emit/emitted.h"

namespace codex::test {
namespace {

/// It has a store and a threaded function value, so that every pass runs on the definitions beside it.
const std::string kSound = R"(
  sound : Integer -> Integer
  sound (n) = n + 1

  poke : List Integer -> Integer
  poke (xs) = list-length (list-set-at xs 0 7)

  opening : Integer =
    let xs = for at in [8] -> peek-byte at 0
    in poke xs + list-at xs 0 + sound (damaged xs)

)";

TEST_CASE("a definition with an error is not written, and the others still are") {
  for (const char* body : {
           "when xs is Cons (first) -> first is Nil -> 0",
           "when xs is Cons -> 1 is Nil (rest) -> 0",
           "when xs is Cons rest) -> 1",
           "race xs",
           "await (list-at xs await)",
           "await-any 1",
           "if tag-equal None then 1 else 0",
           "if tag-equal 1 (text-length \"open) then 1 else 0",
           "force (lazy missing) 1 2",
       }) {
    const std::string text = body;
    CAPTURE(text);
    const Workspace workspace =
        chapter(kSound + "  damaged : List Integer -> Integer\n  damaged (xs) = " + text + '\n');
    CHECK(has_errors(workspace.diagnostics()));
    CHECK(emitted(workspace, "damaged").text.empty());
    CHECK(emitted(workspace, "sound").text == "sound : I64 -> I64\nsound = |n| n + 1\n");
    CHECK(roc::emit_unit(program_of(workspace)).modules.empty());
  }
}

TEST_CASE("nor is one that uses a broken signature") {
  const Workspace workspace =
      chapter(kSound +
              "  tasks : Integer, : List Integer\n  tasks (n) = []\n\n"
              "  damaged : List Integer -> Integer\n  damaged (xs) = race (tasks 1)\n");
  CHECK(emitted(workspace, "damaged").text.empty());
  CHECK(emitted(workspace, "sound").signature == "sound : I64 -> I64");
}

TEST_CASE("a definition with an error keeps the refusals of its builtins") {
  const Workspace workspace = chapter("  damaged : Integer -> Integer\n  damaged (n) = rdmsr n + missing\n");
  const std::vector<roc::Refusal> refusals = roc::file_refusals(program_of(workspace), Workspace::file());
  REQUIRE(refusals.size() == 1);
  CHECK(text_under(workspace, refusals[0]) == "rdmsr");
}

}  // namespace
}  // namespace codex::test
