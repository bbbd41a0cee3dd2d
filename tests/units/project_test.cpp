#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "base/paths.h"
#include "units/checkout.h"
#include "units/workspace.h"

namespace codex::test {
namespace {

namespace fs = std::filesystem;

struct Game : Workspace {
  explicit Game(std::string project) {
    write("codex.project", std::move(project));
    write("src/Board.codex", chapter("Board", {}, "  cells : Integer = side * side"));
    write("src/Rules.codex", chapter("Rules", {}, "  moves : Integer = cells"));
    write("src/Main.codex", chapter("Main", {}, "  side : Integer = 8\n  opening : Integer = moves"));
    write("tests/RulesTest.codex",
          chapter("Rules Test", {}, "  side : Integer = 2\n  opening : Integer = moves"));
  }
};

std::string sample_in_manual() {
  const std::string page = Workspace().text(normal_path("docs/workspaces.md"));
  const size_t start = page.find("# codex.project\n");
  REQUIRE(start != std::string::npos);
  return page.substr(start, page.find("```", start) - start);
}

TEST_CASE("the manual's project file works") {
  const Game game(sample_in_manual());
  CHECK(files_of(*game.unit("src/Board.codex")) == "ListUtils* Tuple* Board Rules Main");
  CHECK(game.unit("src/Board.codex")->root == Workspace::file("src/Main.codex"));
  CHECK(game.unit("tests/RulesTest.codex")->name == "Rules test");
  CHECK(game.report("src/Board.codex") == "");
  const auto picked = units::unit_for(game.snapshot(), Workspace::file("src/Board.codex"),
                                      Workspace::file("tests/RulesTest.codex"));
  CHECK(picked->name == "Rules test");
}

TEST_CASE("a project file as people save it gives the same unit") {
  const Game game(
      "\xEF\xBB\xBFUnit\tGame  \r\n.\\SRC\\board.codex \r\n\tsrc//Rules.codex\r\ntests/../src/Main.CODEX");
  CHECK(files_of(*game.unit("src/Rules.codex")) == "ListUtils* Tuple* Board Rules Main");
  CHECK(game.report("src/Rules.codex") == "");
}

TEST_CASE("the project file and quires.tsv are found in any letter case, and cells may be quoted") {
  Workspace workspace(chapter("Main", {"Lib Far"}, "  opening : Integer = far + near"));
  workspace.write("Quires.TSV", "\"Lib\"\t\"my lib\"\n");
  workspace.write("my lib/Far.codex", chapter("Far", {}, "  far : Integer = 1"));
  workspace.write("Near.codex", chapter("Near", {}, "  near : Integer = 2"));
  workspace.write("Codex.Project", "unit All\n\"near.codex\"\nmain.codex\n");
  CHECK(workspace.report() == "");
  CHECK(files_of(*workspace.unit()) == "ListUtils* Tuple* Far Near main");
}

TEST_CASE("a faulty project file gets one message, and hides the names that it may have brought") {
  CHECK(Game("unit \xff\n").codes("src/Main.codex") == "LSP0007");
  CHECK(Game("unit Game\nsrc/Main.codex\nA.codex\nB.codex\nC.codex\n")
            .report("src/Main.codex")
            .ends_with("`A.codex`, which does not exist (and 2 more)\n"));
}

TEST_CASE("a fault in the project file names its line") {
  const auto report = [](const char* project) { return Game(project).report("src/Main.codex"); };
  const std::string lead = "1:1 LSP0007 This file's unit is in doubt: ";
  CHECK(report("unit Game\nsrc/Main.codex\nsrc/Rule.codex\n") ==
        lead + "line 3 of `codex.project` lists `src/Rule.codex`, which does not exist\n");
  CHECK(report("src/Main.codex\n")
            .starts_with(lead + "line 1 of `codex.project` lists a file before any `unit NAME` line\n"));
  CHECK(holds(report("unit\n"), "gives its unit no name"));
  CHECK(holds(report("unit A\nunit A\n"), "repeats the unit `A`"));
  CHECK(holds(report("{ \"units\": [] }\n"), "is neither `unit NAME` nor"));
  CHECK(holds(report("unit \xff\n"), "UTF-8"));
}

struct Folder {
  Folder() { fs::create_directories(path); }
  ~Folder() { fs::remove_all(path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  void write(const char* name, std::string_view text = "") const {
    fs::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << text;
  }

  fs::path path = fs::temp_directory_path() / fmt::format("codex-units-{}", std::random_device{}());
};

std::string listed(const fs::path& folder) {
  const FileId top = FileId::of(from_native(folder));
  std::string all;
  for (const FileId file : units::codex_files_under(Workspace().snapshot(), top))
    all += fmt::format("{} ", units::path_from(top, file));
  return all;
}

TEST_CASE("a folder's files leave out hidden folders, and a checkout's retired and generated ones") {
  const Folder folder;
  for (const char* name :
       {"b.codex", "a/old/c.codex", "a/notes.md", ".git/d.codex", "a/p/build-output/e.codex"})
    folder.write(name);
  CHECK(listed(folder.path) == "a/old/c.codex a/p/build-output/e.codex b.codex ");
  folder.write("a/codex/compiler/opening.codex");
  CHECK(listed(folder.path) == "a/codex/compiler/opening.codex b.codex ");
}

#ifndef _WIN32
TEST_CASE("links are followed once, and a loop of them ends") {
  const Folder folder;
  folder.write("work/a.codex");
  folder.write("outside/b.codex");
  fs::create_directory_symlink(folder.path / "outside", folder.path / "work/linked");
  fs::create_directory_symlink(folder.path / "work", folder.path / "outside/back");
  fs::create_directory_symlink(folder.path, folder.path / "work/up");
  fs::create_directory_symlink(folder.path / "work/self", folder.path / "work/self");
  CHECK(listed(folder.path / "work") == "a.codex linked/b.codex ");
}

TEST_CASE("a cited file that cannot be read is named on the cite") {
  const Folder folder;
  folder.write("quires.tsv", "Lib lib\n");
  folder.write("main.codex", chapter("Main", {"Lib Knot"}, "  opening : Integer = knot"));
  fs::create_directory(folder.path / "lib");
  fs::create_symlink("Knot.codex", folder.path / "lib/Knot.codex");
  const std::string report = Workspace().report(from_native(folder.path / "main.codex"));
  CHECK(report.starts_with("2:3 LSP0001 The cited file `"));
  CHECK(holds(report, "lib/Knot.codex` cannot be read"));
  CHECK(std::count(report.begin(), report.end(), '\n') == 1);
}
#endif

}  // namespace
}  // namespace codex::test
