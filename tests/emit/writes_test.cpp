#include "emit/emitted.h"

namespace codex::test {
namespace {

const std::string kFill = R"(
  fill : List Integer, Integer -> List Integer
  fill (xs) (i) = if i == list-length xs then xs else fill (list-set-at xs i (i * 2)) (i + 1)

  poke : List Integer -> Integer
  poke (xs) = let written = list-set-at xs 0 7 in 0

  double : Integer -> Integer
  double (n) = n * 2

  Pair = record { left : List Integer, right : List Integer }
)";

bool uses_store(const std::string& opening) {
  const Workspace workspace = chapter(kFill + "\n  opening : Integer = " + opening + '\n');
  const roc::EmittedUnit unit = roc::emit_unit(sound_program_of(workspace));
  REQUIRE_FALSE(unit.modules.empty());
  return unit.modules[0].text.find("empty_store") != std::string::npos;
}

TEST_CASE("a write with one holder is a plain Roc value") {
  CHECK_FALSE(uses_store("list-at (fill [0, 0] 0) 1"));
  CHECK_FALSE(uses_store("let xs = [0] in let ys = list-set-at xs 0 1 in list-at xs 0"));
  CHECK_FALSE(uses_store("let xs = [0] in let before = list-at xs 0 in before + poke xs"));
  CHECK_FALSE(uses_store("let xs = [0] in poke xs + list-length xs"));
  CHECK_FALSE(uses_store("let xs = [0] in (let ys = list-set-at xs 0 1 in 5) + list-at xs 0"));
  CHECK_FALSE(uses_store("let p = Pair { left = [0], right = [1] } in poke (p.left) + list-at (p.right) 0"));
}

TEST_CASE("a write that another holder sees goes through the store") {
  CHECK(uses_store("let xs = [0] in poke xs + list-at xs 0"));
  CHECK(uses_store(
      "let xs = [0] in let p = Pair { left = xs, right = xs } in poke (p.left) + list-at (p.right) 0"));
  CHECK(uses_store("let xs = [0] in let read = \\i -> list-at xs i in poke xs + read 0"));
}

TEST_CASE("a second holder is found however it came about") {
  for (const char* opening : {
           "let a = [0] in let b = [0] in poke (if double 1 > 0 then a else b) + list-at a 0",
           "let row = [0] in let grid = [row, row] in poke (list-at grid 0) + list-at (list-at grid 1) 0",
           "let a = [0] in let (p, q) = (a, a) in poke p + list-at q 0",
           "let a = [0] in let read = list-at a in poke a + read 0",
           "let a = [0] in let write = list-set-at a 0 in let w = write 1 in list-at a 0",
           "let a = [0] in let later = lazy (list-at a 0) in poke a + force later",
           "let a = [[0]] in let b = a & [] in poke (list-at b 0) + list-at (list-at a 0) 0",
           "let a = [[0]] in let b = for row in a -> row in poke (list-at b 0) + list-at (list-at a 0) 0",
           "let a = [0] in let ok = double 1 > 0 & poke a == 0 in list-at a 0",
           "let a = [0] in (\\f -> f a) poke + list-at a 0",
           "let a = [0] in poke (fill a 1) + list-at a 0",
       }) {
    const std::string text = opening;
    CAPTURE(text);
    CHECK(uses_store(text));
  }
}

TEST_CASE("the notes say which, and why") {
  CHECK(emitted(chapter(kFill + "  opening : Integer = list-at (fill [0] 0) 0\n"), "fill").notes ==
        std::vector<std::string>{"Its writes to a `List Integer` are plain Roc values, because nothing reads "
                                 "the old one afterwards."});
  CHECK(emitted(chapter(kFill + "  opening : Integer = let xs = [0] in poke xs + list-at xs 0\n"), "poke")
            .notes == std::vector<std::string>{
                          "Each `List Integer` is kept in a threaded store, because `opening` writes a "
                          "`List Integer` that is read again through an older holder."});
}

std::string unit_text(const Workspace& workspace) {
  return roc::emit_unit(sound_program_of(workspace)).modules.at(0).text;
}

TEST_CASE("an edit that changes no summary is followed in that definition alone") {
  Workspace workspace =
      chapter(kFill + "  opening : Integer = let xs = fill [0] 0 in poke xs + double (list-at xs 0)\n");
  unit_text(workspace);
  const auto runs = [&] {
    return std::vector{workspace.runs("sharing-body"), workspace.runs("stored-definition"),
                       workspace.runs("emit-definition"), workspace.runs("store-plan")};
  };
  const auto before = runs();
  workspace.replace("(i * 2)", "(i * 300 + 1)");
  CHECK(unit_text(workspace) == unit_text(Workspace(workspace.text())));
  CHECK(runs() == std::vector{before[0] + 1, before[1] + 1, before[2] + 1, before[3]});
}

TEST_CASE("an edit that changes a summary reaches the callers") {
  Workspace workspace = chapter(kFill + "  opening : Integer = let xs = [0] in poke xs + list-at xs 0\n");
  const std::string stored = unit_text(workspace);
  workspace.replace("list-set-at xs 0 7", "list-set-at [1] 0 7");
  CHECK(unit_text(workspace).find("store") == std::string::npos);
  workspace.replace("list-set-at [1] 0 7", "list-set-at xs 0 7");
  CHECK(unit_text(workspace) == stored);
}

}  // namespace
}  // namespace codex::test
