#include "ide/rename.h"

#include <doctest/doctest.h>

#include "base/codes.h"
#include "core/lower.h"
#include "eval/run.h"
#include "ide/marked.h"
#include "ide/occurrences.h"
#include "support/corpus.h"
#include "units/workspace.h"

namespace codex::test {
namespace {

/// The text after the rename, which must still check; or the refusal.
std::string renamed(std::string text, std::string_view name) {
  Marked workspace(std::move(text));
  const std::string before = workspace.codes();
  const ide::Renaming renaming = workspace.ask(ide::rename, name);
  replace_all(workspace, renaming.places, name);
  CHECK(workspace.codes() == before);
  return renaming.refusal.empty() ? workspace.text() : renaming.refusal;
}

TEST_CASE("rename spares texts, prose and shadowed names") {
  CHECK(renamed(" A size.\n  size : Integer\n  si$ze = 1\n  f (size) = size & \"size\"\n  g = size\n",
                "width") ==
        " A size.\n  width : Integer\n  width = 1\n  f (size) = size & \"size\"\n  g = width\n");
  CHECK(renamed("  f (n) = let $n = n + 1 in n\n", "next") == "  f (n) = let next = n + 1 in next\n");
  CHECK(renamed("  S = | A (Integer) | B (Integer)\n  f (s) = when s\n    is A (n) | B (n) -> $n\n", "m") ==
        "  S = | A (Integer) | B (Integer)\n  f (s) = when s\n    is A (m) | B (m) -> m\n");
  CHECK(renamed("  same : $a, b -> a\n  same (a) (b) = a\n", "t") ==
        "  same : t, b -> t\n  same (a) (b) = a\n");
  CHECK(renamed("  P = record { $x : Integer }\n  f : P -> P\n  f (x) = __record-set x \"x\" x.x\n", "at") ==
        "  P = record { at : Integer }\n  f : P -> P\n  f (x) = __record-set x \"at\" x.at\n");
}

TEST_CASE("rename reaches into the names that are derived from one") {
  CHECK(renamed("  $Hour = unit Integer\n  Day = unit Integer\n  1 Day = 24 Hour\n  f : Hour = Day-to-Hour "
                "(Day 1) + Hour 1\n",
                "Tick") ==
        "  Tick = unit Integer\n  Day = unit Integer\n  1 Day = 24 Tick\n  f : Tick = Day-to-Tick (Day 1) + "
        "Tick 1\n");
  CHECK(
      renamed("  f : [Log] Integer = note\n  effect $Log where\n    note : [Log.Write] Integer\n", "Diary") ==
      "  f : [Diary] Integer = note\n  effect Diary where\n    note : [Diary.Write] Integer\n");
}

TEST_CASE("rename refuses what would change a meaning") {
  const std::string two =
      "Chapter: M\n  $one : Integer = 1\n  two : Integer -> Integer\n  two (n) = one + n\n";
  CHECK(renamed(two, "two") == "Chapter `M` already declares `two`.");
  CHECK(renamed(two, "n") == "In `two`, a local `n` is already in scope.");
  CHECK(renamed(two, "abs") == "`abs` is built in.");
  CHECK(renamed(two, "opening") == "A program starts at the name `opening`.");
  CHECK(renamed(two, "One") == "`One` must not start with a capital letter, like `one`.");
  for (const char* name : {"", "a b", "let", "1st", "a+b", "x)"}) {
    CAPTURE(name);
    CHECK(Marked(two).ask(ide::rename, name).places.empty());
  }
  CHECK(renamed("  k = 1\n  f ($n) = n + k\n", "k") == "In `f`, `k` already means something else.");
  CHECK(renamed("  f ($a) (b) = a + 1\n", "b") == "In `f`, a local `b` is already in scope.");
  CHECK(renamed("  f ($g) = g 1\n", "abs") ==
        "A local that is called may not have the name of the builtin `abs`.");
  CHECK(renamed("  P = record { $x : Integer, y : Integer }\n", "y") ==
        "In `P`, `y` already means something else.");
  CHECK(renamed("  f (xs) = $map-list show xs\n", "each") == "`map-list` is built in.");
  CHECK(renamed("  class Sized where\n    size : $a -> Integer\n", "t") ==
        "Codex itself refers to `a` by name.");
  CHECK(renamed("  $freeze : linear a -> a\n  freeze (x) = x\n", "share") ==
        "Codex itself refers to `freeze` by name.");
  CHECK(renamed("  $Hour = unit Integer\n  Day = unit Integer\n  Day-to-Hour : Day -> Hour\n  Day-to-Hour "
                "(d) = Hour 24\n",
                "Tick") == "Codex itself refers to `Hour` by name.");
  CHECK(renamed("  $deck-record (x) = x\n  init-phase-allocator = 0\n", "keep") ==
        "Codex itself refers to `deck-record` by name.");
  CHECK(renamed("  $deck-record (x) = x\n", "keep") == "  keep (x) = x\n");
  CHECK(renamed("  $Maybe (a) = | Just (a) | None\n  f : [Console] Maybe Text = read-line\n", "Option") ==
        "Codex itself refers to `Maybe` by name.");
  CHECK(renamed(two + "  broken = ) one\n", "uno") ==
        "`broken` in `main.codex` has a syntax error and may mention `one`; correct it first.");
  CHECK(renamed("  f (c) = (let $a = 1 in a) + (let b = 2 in b)\n", "b") ==
        "  f (c) = (let b = 1 in b) + (let b = 2 in b)\n");
}

TEST_CASE("rename crosses files, and sees a clash in any program that holds the chapter") {
  Marked workspace("Chapter: Main\n  cites Lib chapter Base (base)\n  opening : Integer = $base\n");
  workspace.write("lib/Base.codex", "Chapter: Base\n  base : Integer = 1\n");
  workspace.write("other.codex", "Chapter: Other\n  cites Lib chapter Base\n  taken : Integer = base\n");
  CHECK(workspace.ask(ide::rename, "taken").refusal == "Chapter `Other` already declares `taken`.");
  workspace.write("quiet.codex", "Chapter: Quiet\n  cites Lib chapter Base\n  unused : Integer = 2\n");
  CHECK(workspace.ask(ide::rename, "unused").refusal == "Chapter `Quiet` already declares `unused`.");
  workspace.write("lib/Sibling.codex", "Chapter: Sibling\n  beside : Integer = 3\n");
  workspace.replace("Base\n", "Base\n  cites Lib chapter Sibling\n", "quiet.codex");
  CHECK(workspace.ask(ide::rename, "beside").refusal == "Chapter `Sibling` already declares `beside`.");
  workspace.replace("= 2", "= ) base", "quiet.codex");
  CHECK(workspace.ask(ide::rename, "ground")
            .refusal.starts_with("`unused` in `quiet.codex` has a syntax error"));
  workspace.replace("= ) base", "= 2", "quiet.codex");
  replace_all(workspace, workspace.ask(ide::rename, "ground").places, "ground");
  CHECK(workspace.text() ==
        "Chapter: Main\n  cites Lib chapter Base (ground)\n  opening : Integer = ground\n");
  CHECK(workspace.report() + workspace.report("other.codex") == "");
  CHECK(workspace.text("lib/Base.codex") == "Chapter: Base\n  ground : Integer = 1\n");
}

std::string output_of(const Workspace& workspace) {
  std::string output;
  eval::Host host;
  host.write = [&](std::string_view bytes) { output += bytes; };
  host.limits.steps = 200'000;
  const eval::Outcome outcome = eval::run(core::program(*workspace.unit(), Workspace::file()), host);
  return fmt::format("{}{}", output, static_cast<int>(outcome.ending));
}

/// Renames, one after another, every declaration of the file but `opening` and those whose names `show`
/// prints.
size_t rename_everything(Workspace& workspace, bool has_known_names) {
  size_t count = 0;
  for (size_t item = 0; item < workspace.unit()->files.back()->items.size(); ++item) {
    for (size_t index = 0;; ++index) {
      const auto unit = workspace.unit();
      const syntax::PlacedItem& placed = unit->files.back()->items[item];
      const std::vector<ide::Occurrence> all = ide::occurrences_in(*unit, placed);
      if (index >= all.size()) break;
      const ide::Entity& entity = all[index].entity;
      const std::string& old_name = entity.name().text();
      const bool prints = entity.is(units::Symbol::Kind::Constructor) ||
                          (entity.kind == ide::Entity::Kind::Field && placed.item->root()[2].size() > 0);
      if (!all[index].is_declaration || entity.is_in_one_item() || prints || old_name == "opening" ||
          old_name.ends_with("Anew")) {
        continue;
      }
      const std::string name = fmt::format("{}{}Anew", old_name, count);
      const ide::Renaming renaming =
          ide::rename(workspace.snapshot(), Workspace::file(), placed.offset + all[index].span.begin, name);
      if (!has_known_names || !renaming.refusal.starts_with("Codex itself")) CHECK(renaming.refusal == "");
      count += renaming.places.empty() ? 0 : 1;
      replace_all(workspace, renaming.places, name);
    }
  }
  return count;
}

void rename_in_programs(const std::string& folder, size_t fewest, bool has_known_names = false) {
  size_t count = 0;
  const Workspace disk;
  for (const FileId file : units::codex_files_under(disk.snapshot(), FileId::of(folder))) {
    CAPTURE(file.path());
    Workspace workspace(disk.text(file.path()));
    if (has_errors(workspace.diagnostics())) continue;
    const bool runs = static_cast<bool>(workspace.unit()->scope->opening());
    const std::string before = runs ? output_of(workspace) : "";
    count += rename_everything(workspace, has_known_names);
    CHECK_MESSAGE(!has_errors(workspace.diagnostics()), workspace.report());
    if (runs && !has_errors(workspace.diagnostics())) CHECK(output_of(workspace) == before);
  }
  CHECK(count >= fewest);
}

TEST_CASE("renaming every declaration of our programs changes no output") {
  rename_in_programs("tests/programs", 50, true);
}

TEST_CASE("renaming every declaration of the corpus changes no output") {
  if (has_corpus("renaming in")) rename_in_programs(kValidCorpus, 500);
}

}  // namespace
}  // namespace codex::test
