#include "units/checkout.h"

#include <doctest/doctest.h>

#include "check/diagnostics.h"
#include "units/workspace.h"

namespace codex::test {
namespace {

constexpr std::string_view kMain = "apps/demo/Main.codex";
constexpr std::string_view kFont = "apps/demo/Font.codex";

void write_late_cite(Checkout& checkout) {
  checkout.write("apps/late/Clock.codex", chapter("Clock", {}, "  hour : Integer = 12"));
  checkout.write(kMain, chapter("Main", {"Late Clock"}, "  opening : Integer = hour"));
}

TEST_CASE("the quire map is read in both places, as people save it") {
  Checkout checkout;
  write_late_cite(checkout);
  CHECK(checkout.report(kMain) == "");
  checkout.database().remove_overlay(Workspace::file(Checkout::kMap));
  checkout.write("build/quire-map.ps1",
                 "\xEF\xBB\xBF<# 'a' #>\r\n$quiredirs = @{ LATE = \"Apps\\Late\\\" }  \r\n");
  CHECK(checkout.report(kMain) == "");
}

TEST_CASE("a missing or malformed map is named once, and what it still says is used") {
  Checkout checkout;
  write_late_cite(checkout);
  checkout.write("apps/demo/Two.codex", chapter("Two", {"App Main", "Late Clock"}, "  two : Integer = hour"));
  checkout.write(Checkout::kMap, "$QuireDirs = @{\n  'App' 'apps\\demo\n  'Late' = 'apps\\late'\n}\n");
  CHECK(checkout.report(kMain) == "");
  CHECK(checkout.codes("apps/demo/Two.codex") == "LSP0006");
  CHECK(holds(checkout.report("apps/demo/Two.codex"), "line 2 of `build/host/windows/quire-map.ps1`"));
  checkout.write(Checkout::kMap, "Write-Host 'nothing'");
  CHECK(holds(checkout.report(kMain), "has no `$QuireDirs` table"));
  checkout.database().remove_overlay(Workspace::file(Checkout::kMap));
  CHECK(checkout.codes("apps/demo/Two.codex") == "LSP0006");
  CHECK(holds(checkout.report(kMain), "has neither"));
}

TEST_CASE("quires.tsv can name a checkout and override its map") {
  Checkout checkout;
  write_late_cite(checkout);
  checkout.write("/codex-test-elsewhere/quires.tsv", "checkout\t..\\codex-test-workspace\r\n");
  checkout.write("/codex-test-elsewhere/Main.codex", checkout.text(kMain));
  CHECK(checkout.report("/codex-test-elsewhere/Main.codex") == "");
  checkout.write("/codex-test-elsewhere/quires.tsv", "checkout /codex-test-workspace\nLate my clocks\n");
  checkout.write("/codex-test-elsewhere/my clocks/Clock.codex",
                 chapter("Clock", {}, "  hour : Text = \"noon\""));
  CHECK(checkout.codes("/codex-test-elsewhere/Main.codex") == "CDX2001");
  checkout.write("/codex-test-elsewhere/quires.tsv", "checkout nowhere\n");
  CHECK(holds(checkout.report("/codex-test-elsewhere/Main.codex"), "names the checkout `nowhere`"));
}

TEST_CASE("a checkout's Foreword wins over the built-in one") {
  Checkout checkout;
  checkout.write("codex/foreword/core/Maybe.codex", chapter("Maybe", {}, "  perhaps : Integer = 1"));
  checkout.write("codex/foreword/core/ListUtils.codex", chapter("ListUtils", {}, ""));
  checkout.write(kMain,
                 chapter("Main", {"Foreword Maybe", "Foreword Pair"}, "  opening : Integer = perhaps"));
  CHECK(files_of(*checkout.unit(kMain)) == "ListUtils Tuple* Maybe Pair* Main");
  CHECK(files_of(*checkout.unit("codex/foreword/core/ListUtils.codex")) == "Tuple* ListUtils");
}

struct Compiler : Checkout {
  Compiler() {
    write("build/compiler-order.txt",
          "# order\r\n\r\ncodex\\compiler\\EntryPoint.codex\r\ncodex\\compiler\\opening.codex\r\n"
          "codex\\compiler\\syntax\\Parser.codex\r\ncodex\\compiler\\Syntax\\ParserCore.codex\r\n");
    write("codex/compiler/EntryPoint.codex", chapter("Entry Point", {}, "  opening : Integer = compile"));
    write("codex/compiler/Syntax/Parser.codex",
          chapter("Parsing", {"Codex Opening"}, "  parse : Integer = peek\n\nPage 1 of 2"));
    write("codex/compiler/Syntax/ParserCore.codex",
          chapter("Parsing", {"Foreword Maybe"}, "  peek : Integer = compile\n\nPage 2 of 2"));
  }
};

TEST_CASE("a file of the compiler is checked in the whole manifest") {
  Compiler checkout;
  const auto unit = checkout.unit("codex/compiler/Syntax/Parser.codex");
  CHECK(files_of(*unit) == "ListUtils* Tuple* Maybe* EntryPoint opening Parser ParserCore");
  CHECK(unit->root == Workspace::file("codex/compiler/EntryPoint.codex"));
  CHECK(check::unit_diagnostics(*unit).empty());

  checkout.write("codex/compiler/New.codex", chapter("New", {"Codex Absent"}, "  fresh : Integer = parse"));
  CHECK(checkout.codes("codex/compiler/New.codex") == "LSP0007 CDX3007");
  checkout.replace("  cites Codex chapter Absent\n", "", "codex/compiler/New.codex");
  checkout.database().remove_overlay(Workspace::file("build/compiler-order.txt"));
  CHECK(checkout.report("codex/compiler/Syntax/ParserCore.codex") == "");
}

TEST_CASE("citing the manifest brings all of it but the entry") {
  Compiler checkout;
  checkout.write(kMain, chapter("Main", {"Codex Parsing"}, "  opening : Integer = compile + peek"));
  CHECK(files_of(*checkout.unit(kMain)) == "ListUtils* Tuple* Maybe* opening Parser ParserCore Main");
  CHECK(checkout.report(kMain) == "");
  checkout.replace("Parsing", "Maybe", kMain);
  CHECK(checkout.report(kMain) == "");
}

struct Plugs : Checkout {
  Plugs() {
    const auto add = [&](std::string_view folder, std::string_view name, std::string_view body = "") {
      write(fmt::format("codex/{}/{}.codex", folder, name), chapter(name, {}, body));
    };
    write("codex/compiler/Core/Name.codex", chapter("Name", {"Codex Phase Allocator"}, ""));
    add("compiler/Core", "SourceText");
    add("compiler/Types", "CodexType");
    add("compiler/Ast", "AstNodes",
        "Section: Deck Copies\n  copy : Integer = absent\nSection: Kept\n  node : Integer = 1");
    add("compiler/IR", "IRChapter");
    add("compiler/IR", "ConstShare");
    add("plugs/common", "PlugTypes");
    add("plugs/common", "IRTextParser");
    add("plugs/common", "Lift");
    add("plugs/common", "PlugStdio", "  opening : Integer = answer");
    add("plugs/zig", "ZigPlug",
        "Section: Shared\n  shared : Integer = emit\nSection: Body\n  opening : Integer = shared");
    add("plugs/zig", "ZigStdio", "  answer : Integer = shared");
    add("plugs/elf", "ElfPlug", "  opening : Integer = 0");
    write("codex/plugs/zig/ZigEmitter.codex",
          chapter("Zig Emitter", {"Plug Plug Types", "Foreword Maybe"}, "  emit : Integer = node"));
    write("codex/plugs/zig/build.ps1",
          "Build-TranspilerPlug -PlugDir $PSScriptRoot -PlugName 'zig' `\r\n  -Chapters @('ZigEmitter',\r\n "
          "'ZigPlug') "
          "-CompilerChapters @('IR\\ConstShare') -Decks 160\r\nWrite-Host 'done'\r\n");
    write("codex/plugs/elf/build.ps1",
          "$Out = Join-Path $OutDir 'plug-source.codex'\nAdd-Chapter (Join-Path $Repo "
          "'codex\\plugs\\common\\Lift.codex')\n"
          "foreach ($ch in @('ElfPlug')) { Add-Chapter \"$ch.codex\" }\n");
    write("codex/plugs/wasm/page-lenses.ps1",
          "$PageModules = @(\n  @{ plug = 'zig'; ship = $false; transport = 'ir'\n"
          "     chapters = 'Lift,ZigEmitter,ZigPlug:Drain|Body,ZigStdio' }\n)\n");
  }
};

TEST_CASE("a plug's chapter is checked in its bundle") {
  const Plugs checkout;
  const auto plug = checkout.unit("codex/plugs/zig/ZigEmitter.codex");
  CHECK(plug->name == "the zig plug");
  CHECK(files_of(*plug) ==
        "ListUtils* Tuple* Maybe* Name SourceText CodexType AstNodes IRChapter ConstShare PlugTypes "
        "IRTextParser ZigEmitter ZigPlug");
  CHECK(check::unit_diagnostics(*plug).empty());

  const auto lens = checkout.unit("codex/plugs/zig/ZigStdio.codex");
  CHECK(lens->root == Workspace::file("codex/plugs/common/PlugStdio.codex"));
  CHECK(check::unit_diagnostics(*lens).empty());
  CHECK(files_of(*checkout.unit("codex/plugs/elf/ElfPlug.codex")) == "ListUtils* Tuple* Lift ElfPlug");

  const FileId emitter = Workspace::file("codex/plugs/zig/ZigEmitter.codex");
  const std::vector<FileId> programs = units::programs_holding(checkout.snapshot(), emitter);
  REQUIRE(programs.size() == 2);
  CHECK(units::unit_for(checkout.snapshot(), emitter, programs[1])->name == "the zig lens");
}

TEST_CASE("a chapter that plugs share is checked in one that lacks no file") {
  Plugs checkout;
  checkout.write("codex/plugs/ada/build.ps1", "Build-TranspilerPlug -Chapters @('AdaEmitter', 'AdaPlug')\n");
  CHECK(checkout.unit("codex/plugs/common/PlugTypes.codex")->name == "the zig plug");
  checkout.write("codex/plugs/ada/AdaPlug.codex", chapter("AdaPlug", {}, "  opening : Integer = emit"));
  CHECK(checkout.codes("codex/plugs/ada/AdaPlug.codex") == "LSP0007");
}

struct Borrower : Checkout {
  Borrower() {
    write(kFont, chapter("Font", {}, "  glyph : Integer = rectangle 8"));
    write("apps/demo/Early.codex", chapter("Early", {"App Font"}, "  opening : Integer = glyph"));
    for (const char* name : {"Main", "Other"}) {
      write(fmt::format("apps/demo/{}.codex", name),
            chapter(name, {"App Font"},
                    "  rectangle : Integer -> Integer\n  rectangle (n) = n\n  opening : Integer = glyph"));
    }
  }
};

TEST_CASE("a chapter that borrows names is seen in the first program that supplies them") {
  Borrower checkout;
  CHECK(checkout.unit(kFont)->name == "Main");
  CHECK(checkout.report(kFont) == "");
  checkout.replace("rectangle 8", "rectangle 8 + half-typ", kFont);
  CHECK(checkout.unit(kFont)->name == "Main");
  CHECK(checkout.codes(kFont) == "CDX3002");
  checkout.replace("rectangle 8 + half-typ", "8", kFont);
  CHECK(checkout.unit(kFont)->name == "Font");
}

TEST_CASE("an unsaved edit to a program changes which one supplies a chapter") {
  Borrower checkout;
  REQUIRE(checkout.unit(kFont)->name == "Main");
  checkout.replace("  cites App chapter Font\n", "", kMain);
  CHECK(checkout.unit(kFont)->name == "Other");
  checkout.replace("  opening", "  rectangle (n) = n + 1\n  opening", "apps/demo/Early.codex");
  CHECK(checkout.unit(kFont)->name == "Early");
}

TEST_CASE("a picked program comes before the project file, and that before a search") {
  Borrower checkout;
  const FileId font = Workspace::file(kFont);
  CHECK(units::programs_holding(checkout.snapshot(), font).size() == 3);
  checkout.write("codex.project", "unit Second\n  apps/demo/Other.codex\n");
  CHECK(checkout.unit(kFont)->name == "Second");
  checkout.database().pick_program(font, Workspace::file(kMain));
  CHECK(checkout.unit(kFont)->name == "Main");
  checkout.replace("  cites App chapter Font\n", "", kMain);
  CHECK(checkout.unit(kFont)->name == "Second");
}

TEST_CASE("a file with nothing missing parses only its own unit") {
  Borrower checkout;
  CHECK(checkout.report(kMain) == "");
  CHECK(checkout.runs("parse-file") == 4);
  CHECK(checkout.runs("skim") == 0);
}

}  // namespace
}  // namespace codex::test
