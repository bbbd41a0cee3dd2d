#include <doctest/doctest.h>

#include "builtins/builtins.h"
#include "check/declarations.h"
#include "check/diagnostics.h"
#include "units/checkout.h"
#include "units/quires.h"

namespace codex::test {
namespace {

struct Quired : Workspace {
  Quired() { write("quires.tsv", "# ours\nApp\tsrc\nLib lib\n"); }
};

TEST_CASE("every built-in chapter checks clean, and every builtin has a type") {
  Workspace workspace("Chapter: Main\n");
  REQUIRE(units::built_in_chapters().size() > 20);
  for (const units::BuiltInChapter& built_in : units::built_in_chapters()) {
    CAPTURE(built_in.file.path());
    workspace.write(
        Workspace::kMain,
        chapter("Main", {fmt::format("{} {}", built_in.quire, units::stem_of(built_in.file))}, ""));
    CHECK(workspace.report() == "");
    CHECK(check::unit_diagnostics(*workspace.unit()).empty());
  }
  const auto declared = check::declarations(*workspace.unit());
  for (const builtins::Builtin& builtin : builtins::all()) {
    CAPTURE(std::string(builtin.name));
    CHECK(builtins::find(Name::of(builtin.name)) == &builtin);
    const check::Type type =
        declared->scheme({units::Symbol::Kind::Builtin, Name::of(builtin.name), {}}).type;
    CHECK(static_cast<bool>(type) == !builtin.type.empty());
    CHECK(check::signature_of(type).parameters.size() == builtins::arity(builtin));
  }
}

TEST_CASE("the user's names do not reach into a built-in chapter") {
  const Workspace workspace(
      chapter("Main", {"Foreword Path"},
              "  max : Text = \"\"\n  list-take : Text = max\n  opening : Text = path-normalize list-take"));
  CHECK(workspace.codes() == "CDX3005");
  CHECK(check::unit_diagnostics(*workspace.unit()).size() == 1);
}

TEST_CASE("dependencies come first, depth first and once each") {
  Quired workspace;
  workspace.write("lib/Base.codex", chapter("Base", {"Foreword Maybe"}, "  base : Integer = 1"));
  workspace.write("lib/ByteHelpers.codex", chapter("Byte Helpers", {"Lib Base"}, "  byte : Integer = base"));
  workspace.write("src/Side.codex", chapter("Side", {"lib base"}, "  side : Integer = base"));
  workspace.write("main.codex", chapter("Main", {"Lib Byte Helpers", "App Side"},
                                        "  opening : Integer = byte + side + base"));
  CHECK(files_of(*workspace.unit()) == "ListUtils* Tuple* Maybe* Base ByteHelpers Side main");
  CHECK(workspace.report() == "");
  CHECK(workspace.unit()->name == "Main");
  const auto site = workspace.unit()->cite_leading_to(Workspace::file(), Workspace::file("lib/Base.codex"));
  CHECK(site.value().item.name().is("Byte Helpers"));
}

TEST_CASE("a resolved unit needs nothing else") {
  const Workspace workspace(
      chapter("Foreword--Tuple", {}, "  Tup2 (a) (b) = | MkTup2 (a) (b)") +
      chapter("Net--Wire", {}, "  wire : Integer = 1") + chapter("Plain Helper", {}, "  help : Integer = 1") +
      chapter("Main", {"Net Wire", "Any PlainHelper"}, "  opening : Integer = wire + help"));
  CHECK(files_of(*workspace.unit()) == "ListUtils* main");
  CHECK(workspace.report() == "");
}

TEST_CASE("chapters of one name in two quires are two chapters") {
  Quired workspace;
  workspace.write("lib/Theme.codex", chapter("Theme", {}, "  shade : Integer = 1"));
  workspace.write("src/Theme.codex",
                  chapter("Theme", {"Lib Theme"}, "  shade : Text = \"dark\"\n  own : Text = shade"));
  CHECK(workspace.codes("src/Theme.codex") == "CDX3006");
  workspace.write("main.codex",
                  chapter("Main", {"App Theme", "Lib Theme (shade)"}, "  opening : Integer = shade"));
  CHECK(workspace.report() == "");
}

TEST_CASE("an unresolved cite gets one message that names the cause, and hides the names it would bring") {
  const std::string main = chapter("Main", {"Lib Shapes"}, "  opening : Integer = area 2 + side (Square 3)");
  Workspace lone(main);
  CHECK(lone.codes() == "CDX3010");
  CHECK(holds(lone.report(), "no Cobblestone checkout or `quires.tsv`"));

  Quired workspace;
  workspace.write("main.codex", main);
  CHECK(holds(workspace.report(), "folder `lib` does not exist"));
  workspace.write("lib/Other.codex", chapter("Other", {}, ""));
  CHECK(holds(workspace.report(), "`lib` has no `Shapes.codex`"));
  workspace.write("lib/Shapes.codex", "Chapter: Shapes\n \xff\n");
  CHECK(workspace.codes() == "LSP0002");
  workspace.write("lib/Shapes.codex", chapter("Shapes", {"Gone Away"}, ""));
  CHECK(workspace.report() ==
        "2:3 CDX3010 In `Shapes.codex`: Chapter `Away` of quire `Gone` was not found: `quires.tsv` has no "
        "such quire\n");
}

TEST_CASE("a cited file must hold the cited chapter") {
  Quired workspace;
  workspace.write("lib/Shapes.codex", chapter("Figures", {}, "  area : Integer = 1"));
  workspace.write("main.codex", chapter("Main", {"Lib Shapes"}, "  opening : Integer = area"));
  CHECK(workspace.codes() == "CDX3007");
}

TEST_CASE("a cite cycle is a warning in each of its chapters, and they still check") {
  Quired workspace;
  workspace.write(
      "lib/Even.codex",
      chapter("Even", {"Lib Odd"}, "  even : Integer -> Boolean\n  even (n) = n == 0 | odd (n - 1)"));
  workspace.write("lib/Odd.codex", chapter("Odd", {"Lib Even"},
                                           "  odd : Integer -> Boolean\n  odd (n) = n /= 0 & even (n - 1)"));
  workspace.write("main.codex", chapter("Main", {"Lib Even"}, "  opening : Boolean = odd 3"));
  CHECK(workspace.report("lib/Even.codex") ==
        "2:3 LSP0008 These chapters cite each other in a circle: Even → Odd → Even\n");
  CHECK(workspace.codes("lib/Odd.codex") == "LSP0008");
  CHECK(workspace.report() == "");
}

TEST_CASE("a clash between two cited chapters shows on the cite") {
  Quired workspace;
  workspace.write("lib/One.codex", chapter("One", {}, "  Point = record { x : Integer }"));
  workspace.write("lib/Two.codex", chapter("Two", {}, "  Point = record { y : Integer }"));
  workspace.write("main.codex", chapter("Main", {"Lib One", "Lib Two"}, "  opening : Integer = 0"));
  CHECK(workspace.report() ==
        "3:3 CDX3001 In `Two.codex`: The type `Point` is already declared, in chapter `One`\n");
}

TEST_CASE("names from outside the unit get one error for each chapter, and its fix cites the chapter") {
  Quired workspace;
  workspace.write(
      "lib/Shapes.codex",
      chapter("Shapes", {}, "  Shape = | Dot | Square (Integer)\n  area : Shape -> Integer\n  area (s) = 1"));
  workspace.write("lib/Decoy.codex", chapter("Decoy", {}, "  area : Integer = 1"));
  workspace.write(
      "main.codex",
      chapter("Main", {},
              "  first : Shape = Dot\n  second : Integer = area (Square 2)\n  third : Integer = area Dot"));
  REQUIRE(workspace.report() ==
          "3:11 CDX3008 `Shape`, `Dot`, `area` and 1 more are defined in chapter `Shapes`, which this unit "
          "does not cite; "
          "add `cites Lib chapter Shapes`\n");
  workspace.write("main.codex", workspace.fixed(workspace.diagnostics()[0].fixes[0]));
  CHECK(workspace.report() == "");

  Workspace lone("  opening : Integer = from-maybe None 1\n");
  REQUIRE(lone.codes() == "CDX3002");
  lone.write("main.codex", lone.fixed(lone.diagnostics()[0].fixes[0]));
  CHECK(lone.report() == "");
}

TEST_CASE("a keystroke keeps the file list and the scope until it changes a cite or a name") {
  Quired workspace;
  workspace.write("lib/Base.codex", chapter("Base", {}, "  base : Integer = 1"));
  workspace.write("lib/Unused.codex", chapter("Unused", {}, "  unused : Integer = 1"));
  workspace.write("main.codex", chapter("Main", {"Lib Base"}, "  total : Integer = base + 1"));
  const auto runs = [&] {
    REQUIRE(workspace.report() == "");
    return fmt::format("{} {} {}", workspace.runs("unit-plan"), workspace.runs("unit-scope"),
                       workspace.runs("skim"));
  };
  CHECK(runs() == "1 1 0");
  workspace.replace("+ 1", "+ 2");
  workspace.replace(": Integer", ": Integer between 0 and 9 wrapping");
  workspace.replace(" between 0 and 9 wrapping", "");
  CHECK(runs() == "1 1 0");
  workspace.replace("total", "sum");
  CHECK(runs() == "1 2 0");
  workspace.replace("chapter Base", "chapter Base\n  cites Lib chapter Unused");
  CHECK(runs() == "2 3 0");
}

TEST_CASE("a .vmargs sidecar belongs to the root") {
  Workspace workspace("  opening : Integer = 0\n");
  CHECK_FALSE(workspace.unit()->has_vmargs);
  workspace.write("main.vmargs", "");
  CHECK(workspace.unit()->has_vmargs);
}

}  // namespace
}  // namespace codex::test
