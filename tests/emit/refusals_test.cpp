#include <fstream>
#include <map>

#include "emit/emitted.h"
#include "roc/refusal_kinds.h"

namespace codex::test {
namespace {

/// A line for each refusal: its code, `blocks` or `unreached`, and the Codex under it.
std::string refusals_of(const std::string& definitions, bool whole = false) {
  const Workspace workspace = chapter(definitions);
  const core::Program program = sound_program_of(workspace);
  std::string lines;
  size_t blocking = 0;
  for (const roc::Refusal& refusal : roc::file_refusals(program, Workspace::file(), {.whole = whole})) {
    lines += fmt::format("{} {} {}\n", refusal.code, refusal.blocks ? "blocks" : "unreached",
                         text_under(workspace, refusal));
    blocking += refusal.blocks ? 1 : 0;
  }
  const roc::EmittedUnit unit = roc::emit_unit(program, {.whole = whole});
  CHECK(unit.refusals.size() == blocking);
  CHECK(unit.modules.empty() == (blocking > 0));
  return lines;
}

const std::string kThree = R"(
  registers : Integer -> Integer
  registers (n) = cpu-read-cr0 + rdmsr n

  where-is : List Integer -> Integer
  where-is (xs) = address-of xs
)";

TEST_CASE("a unit with three refusals reports all three") {
  CHECK(refusals_of(kThree) ==
        "roc/no-door blocks cpu-read-cr0\nroc/no-door blocks rdmsr\nroc/no-door blocks address-of\n");
}

TEST_CASE("only what the roots reach blocks, unless the whole unit is asked for") {
  CHECK(refusals_of(kThree + "\n  opening : Integer = where-is [1]\n") ==
        "roc/no-door unreached cpu-read-cr0\nroc/no-door unreached rdmsr\nroc/no-door blocks address-of\n");
  CHECK(
      refusals_of(kThree + "\n  opening : Integer = 1\n") ==
      "roc/no-door unreached cpu-read-cr0\nroc/no-door unreached rdmsr\nroc/no-door unreached address-of\n");
  CHECK(refusals_of(kThree + "\n  opening : Integer = 1\n", true) == refusals_of(kThree));
}

TEST_CASE("a refused definition has a signature and no text") {
  const roc::EmittedDefinition definition = emitted(chapter(kThree), "registers");
  CHECK(definition.signature == "registers : I64 -> I64");
  CHECK(definition.text.empty());
  CHECK(definition.refusals.size() == 2);
}

TEST_CASE("each kind of refusal sits on its cause") {
  const std::map<std::string, std::string> cases = {
      {"roc/heap-measure blocks __heap-save - before",
       "  opening : Integer = let before = __heap-save in let xs = [1] in __heap-save - before\n"},
      {"roc/lazy blocks lazy (first (peek-byte 0 0) x)",
       "  first : Integer, a -> a\n  first (n) (x) = x\n\n"
       "  later : a -> (Integer -> a)\n  later (x) = lazy (first (peek-byte 0 0) x)\n"},
      {"roc/operand blocks show [1]", "  opening : Text = show [1]\n"},
      {"roc/opening blocks opening", "  opening : Integer -> Integer\n  opening (n) = n\n"},
      {"roc/shared-write blocks overwrite",
       "  overwrite : List a, a -> Integer\n  overwrite (xs) (x) = list-length (list-set-at xs 0 x)\n"},
      {"roc/type blocks depth",
       "  depth : a, Integer -> Integer\n  depth (x) (n) = if n == 0 then 0 else 1 + depth [x] (n - 1)\n"},
  };
  for (const auto& [refusal, definitions] : cases) CHECK(refusals_of(definitions) == refusal + '\n');
}

TEST_CASE("marks around raw memory alone are no measure of the heap") {
  CHECK(refusals_of(
            "  opening : Integer = let at = __heap-save in let p = alloc-bytes 8 in __heap-save - at\n") ==
        "");
}

TEST_CASE("marks may be compared where the objects between them cannot change the answer") {
  const std::string start = "  opening : Boolean = let at = __heap-save in let xs = [1] in ";
  CHECK(refusals_of(start + "__heap-save >= at\n") == "");
  CHECK(refusals_of(start + "let freed = __heap-restore at in __heap-save == at\n") == "");
  CHECK(refusals_of(start + "__heap-save > at\n") == "roc/heap-measure blocks __heap-save > at\n");
}

TEST_CASE("a call between two marks counts only if it can make an object") {
  const auto around = [](const std::string& last) {
    return refusals_of(
        "  last : Integer -> Integer\n  last (n) = " + last +
        "\n\n  down : Integer -> Integer\n  down (n) = if n == 0 then last n else down (n - 1)\n\n"
        "  opening : Integer = let at = __heap-save in let n = down 3 in __heap-save - at\n");
  };
  const std::string refused = "roc/heap-measure blocks __heap-save - at\n";
  CHECK(around("alloc-bytes 8 + n") == "");
  CHECK(around("list-length [n]") == refused);
  CHECK(around("text-length (show n)") == refused);
  CHECK(around("let later = down in n") == refused);
}

TEST_CASE("an allocation of no bytes is a mark") {
  CHECK(refusals_of("  opening : Integer = let at = alloc-bytes 0 in let xs = [1] in alloc-bytes 0 - at\n") ==
        "roc/heap-measure blocks alloc-bytes 0 - at\n");
}

TEST_CASE("a mark is followed through parameters, results and fields") {
  const std::string opening = "\n  opening : Integer = let at = now 0 in let xs = [1] in ";
  const std::string now = "  now : Integer -> Integer\n  now (n) = __heap-save\n";
  CHECK(refusals_of(now + opening + "now 0 - at\n") == "roc/heap-measure blocks now 0 - at\n");
  CHECK(refusals_of(now + "\n  used : Integer -> Integer\n  used (from) = __heap-save - from\n" + opening +
                    "used at\n") == "roc/heap-measure blocks __heap-save - from\n");
  CHECK(
      refusals_of("  Span = record { from : Integer, size : Integer }\n\n" + now + opening +
                  "let span = Span { from = at, size = 1 } in (now 0 - span.size) + (now 0 - span.from)\n") ==
      "roc/heap-measure blocks now 0 - span.from\n");
}

TEST_CASE("the addresses that an allocator gives out are no marks") {
  CHECK(refusals_of("  reserve : Integer -> Integer\n"
                    "  reserve (n) = let at = __heap-save in let moved = __heap-advance n in at\n\n"
                    "  opening : Integer = let first = reserve 8 in reserve 8 - first\n") == "");
}

TEST_CASE("a type that holds a function and recurs at a fixed type is refused") {
  CHECK(refusals_of("  Step (a) = | Done (a) | Next (Integer -> Step Text)\n\n"
                    "  first : Step Integer -> Integer\n  first (step) = 0\n") == "roc/type blocks first\n");
}

TEST_CASE("a dictionary that nothing needs is not refused") {
  CHECK(refusals_of("class Peek where\n  look : a -> Integer\n\n"
                    "instance Peek Integer where\n  look (at) = peek-32 at 0\n\n"
                    "Section: Entry\n\n  opening : Integer = look (alloc-bytes 4)\n") == "");
}

TEST_CASE("a definition with an error is never written, and its neighbours are") {
  const Workspace workspace = chapter(
      "  sound : Integer -> Integer\n  sound (n) = n + 1\n\n"
      "  broken : Integer -> Integer\n  broken (n) = n + \"one\"\n\n"
      "  opening : Integer = sound (broken 1)\n");
  CHECK(emitted(workspace, "broken").text.empty());
  CHECK(emitted(workspace, "broken").refusals.empty());
  CHECK(emitted(workspace, "sound").text == "sound : I64 -> I64\nsound = |n| n + 1\n");
  CHECK(roc::emit_excerpt(program_of(workspace), workspace.definition("broken")).empty());
  CHECK(roc::emit_unit(program_of(workspace)).modules.empty());
}

TEST_CASE("the manual's table is the table of refusals") {
  std::string table;
  for (const roc::RefusalKind* kind : roc::refusal_kinds())
    table +=
        fmt::format("| `{}` | {}. {} | {} |\n", kind->code, kind->title, kind->explanation, kind->way_around);
  std::string written;
  std::ifstream page("docs/refusals.md");
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("| `roc/")) written += line + '\n';
  }
  CHECK(written == table);
}

}  // namespace
}  // namespace codex::test
