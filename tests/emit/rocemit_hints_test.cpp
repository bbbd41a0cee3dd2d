#include "roc/emit/rocemit_hints.h"

#include <map>

#include "emit/emitted.h"

namespace codex::test {
namespace {

std::vector<roc::Refusal> hints_in(const Workspace& workspace) {
  const core::Program program = sound_program_of(workspace);
  CHECK(roc::file_refusals(program, Workspace::file()).empty());
  return roc::rocemit_refusals(program, Workspace::file());
}

TEST_CASE("what only rocemit refuses gets a hint that blocks nothing") {
  const std::map<std::string, std::string> cases = {
      {"opening", "  opening : Boolean = True\n"},
      {"1 :: []", "  opening : Integer = list-length (1 :: [])\n"},
      {"memory-fence", "  opening : Integer = memory-fence 0\n"},
      {"café", "  café : Integer = 1\n  opening : Integer = café\n"},
      {"banner",
       "  banner : [Console] Nothing = print-line-uni \"a\"\n  opening : [Console] Nothing = banner\n"},
      {"'q'",
       "  Key = | Press (Char)\n"
       "  opening : Integer = when Press 'a'\n    is Press ('q') -> 1\n    is otherwise -> 0\n"},
  };
  for (const auto& [cause, definitions] : cases) {
    const Workspace workspace = chapter(definitions);
    const std::vector<roc::Refusal> hints = hints_in(workspace);
    INFO(workspace.text());
    REQUIRE(hints.size() == 1);
    CHECK(text_under(workspace, hints[0]) == cause);
    CHECK_FALSE(hints[0].blocks);
  }
}

TEST_CASE("what rocemit takes, or never reaches, gets none") {
  CHECK(hints_in(
            chapter("  unused : Integer = memory-fence 0\n  opening : Integer = peek-32 (alloc-bytes 4) 0\n"))
            .empty());
}

TEST_CASE("a hint's fix leaves code that rocemit takes") {
  for (const char* body : {"let xs = [2] in list-length (1 :: xs)", "__list-len [1]"}) {
    const Workspace workspace = chapter(fmt::format("  opening : Integer = {}\n", body));
    const std::vector<roc::Refusal> hints = hints_in(workspace);
    CHECK(hints_in(Workspace(workspace.fixed(hints.at(0).fixes.at(0)))).empty());
  }
}

}  // namespace
}  // namespace codex::test
