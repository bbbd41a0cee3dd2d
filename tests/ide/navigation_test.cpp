#include "ide/navigation.h"

#include <doctest/doctest.h>

#include "check/diagnostics.h"
#include "ide/call_hierarchy.h"
#include "ide/marked.h"
#include "ide/references.h"

namespace codex::test {
namespace {

constexpr std::string_view kShapes = R"(Chapter: Shapes

  Point = record { x : Integer, y : Integer }
  Shape = | Dot (Point) | Line (Point) (Point)

  origin : Point
  origin = Point { x = 0, y = 0 }

  effect Pen where
    draw : Shape -> [Pen] Nothing
)";

struct Drawing : Marked {
  explicit Drawing(std::string_view body)
      : Marked(fmt::format("Chapter: Main\n  cites Lib chapter Shapes (origin)\n\n{}\n", body)) {
    write("lib/Shapes.codex", std::string(kShapes));
  }

  std::string places(const std::vector<Location>& found) const {
    return joined(found, [&](const Location& place) { return describe(place); });
  }
  std::string uses(const std::vector<ide::NameUse>& found) const {
    return joined(
        found, [&](const ide::NameUse& use) { return describe(use.location) + (use.is_write ? "!" : ""); });
  }
};

std::string definition(std::string_view body) {
  const Drawing drawing(body);
  return drawing.places(drawing.ask(ide::definitions_at));
}

TEST_CASE("definition follows the resolved name") {
  CHECK(definition("  f : Integer = ori$gin.x") == "Shapes:6:origin");
  CHECK(definition("  f : Integer = origin.y$") == "Shapes:3:y");
  CHECK(definition("  f : $Point = origin") == "Shapes:3:Point");
  CHECK(definition("  f (s) = when s\n    is L$ine (a) (b) -> 1") == "Shapes:4:Line");
  CHECK(definition("  f : [P$en] Nothing = draw (Dot origin)") == "Shapes:9:Pen");
  CHECK(definition("  f : [Pen] Nothing = $draw (Dot origin)") == "Shapes:10:draw");
  CHECK(definition("  f (origin) =\n    let origin = 1\n    in $origin") == "main:5:origin");
  CHECK(definition("  f : Integer = ori$gin.x + (") == "Shapes:6:origin");
  CHECK(definition("  f : Text = \"ori$gin\"") == "");
  CHECK(definition(" The ori$gin.") == "");
  CHECK(definition(
            "  size : Integer = 1\nChapter: B\n  size : Integer = 2\nChapter: C\n  f : Integer = $size") ==
        "main:4:size main:6:size");
}

TEST_CASE("names below a half-typed line still lead somewhere") {
  const auto below = [](std::string_view line) {
    return definition(fmt::format("  f (s) (depth) = when s\n    is Line (\n    is Dot (p) -> {}", line));
  };
  CHECK(below("$origin") == "Shapes:6:origin");
  CHECK(below("1 + $depth") == "main:4:depth");
  CHECK(below("p.$origin") == "");
  CHECK(below("\"$origin\"") == "");
}

TEST_CASE("a builtin or a built-in chapter opens as a page") {
  for (const char* body :
       {"  f : Integer = $min 1 2", "  f : $Text = \"\"", "  f (xs) = $map-list show xs"}) {
    const Drawing drawing(body);
    const Location place = drawing.ask(ide::definitions_at).at(0);
    CHECK(place.file.is_builtin());
    CHECK(drawing.text().substr(drawing.cursor).starts_with(drawing.slice(place) + " "));
    CHECK(check::file_diagnostics(*units::unit_for(drawing.snapshot(), place.file), place.file).empty());
  }
}

TEST_CASE("a name or effect that lacks its cite leads to the chapter that declares it") {
  CHECK(definition("  f : Boolean = is-$just 1") == "Maybe:17:is-just");
  CHECK(definition("  f : [Con$sole.Write] Nothing = print-line \"\"") == "Console:5:Console");
  CHECK(definition("  f : Integer = no$where") == "");
  const Drawing drawing("  f : [$Device.Port] Integer = 1\n  g : [Device] Integer = f");
  CHECK(drawing.uses(drawing.ask(ide::highlights_at)) == "main:4:Device main:5:Device");
}

TEST_CASE("a cite leads to its chapter, and a selected name to its definition") {
  Drawing drawing("$");
  const std::vector<ide::ChapterLink> links = ide::chapter_links(drawing.snapshot(), Workspace::file());
  REQUIRE(links.size() == 1);
  CHECK(drawing.slice({Workspace::file(), links[0].span}) == "Shapes");
  CHECK(links[0].target == Workspace::file("lib/Shapes.codex"));
  drawing.cursor = drawing.offset("Shapes");
  CHECK(drawing.places(drawing.ask(ide::definitions_at)) == "Shapes:1:Shapes");
  drawing.cursor = drawing.offset("origin");
  CHECK(drawing.places(drawing.ask(ide::definitions_at)) == "Shapes:6:origin");
}

TEST_CASE("type definition looks through lists and functions") {
  for (const char* body : {"  f = let $p = [origin] in 1", "  $f (n) = if n > 0 then origin else origin",
                           "  R = record { $at : Point }"}) {
    const Drawing drawing(body);
    CHECK(drawing.places(drawing.ask(ide::type_definitions_at)) == "Shapes:3:Point");
  }
}

TEST_CASE("references reach the files that cite a chapter, and no namesake") {
  Drawing drawing("  f : Integer = $origin.x\n  g (origin) = origin & \"origin\"");
  drawing.write("other.codex",
                "Chapter: Other\n  cites Lib chapter Shapes\n  cites Lib chapter Borrower\n  opening : "
                "Integer = origin.y\n");
  drawing.write("lib/Borrower.codex", "Chapter: Borrower\n  left : Integer = origin.x\n");
  drawing.write("stranger.codex", "Chapter: Stranger\n  origin : Integer = 0\n");
  CHECK(drawing.uses(drawing.ask(ide::references_at)) ==
        "Shapes:6:origin! Shapes:7:origin! main:2:origin main:4:origin Borrower:2:origin other:4:origin");
  CHECK(drawing.uses(drawing.ask(ide::highlights_at)) == "main:2:origin main:4:origin");
}

TEST_CASE("a field's references tell records apart and include __record-set") {
  const Drawing drawing(
      "  Other = record { x : Text }\n  f (o) = Other { x = \"\" }\n  g : Point = __record-set origin \"x\" "
      "origin.$x");
  CHECK(drawing.uses(drawing.ask(ide::references_at)) == "Shapes:3:x! Shapes:7:x main:6:x! main:6:x");
}

TEST_CASE("the call hierarchy groups mentions by definition") {
  const Drawing drawing(
      "  $step : Integer -> Integer\n  step (n) = min n origin.x + origin.y\n  twice (n) = step (step n)\n  "
      "all (ns) = map-list step ns");
  const auto describe = [](const ide::Calls& calls) {
    return fmt::format("{}.{}*{}", calls.other.chapter, calls.other.name, calls.mentions.size());
  };
  CHECK(drawing.ask(ide::callable_at).value().name == "step");
  CHECK(joined(drawing.ask(ide::callers_of), describe) == "Main.twice*2 Main.all*1");
  CHECK(joined(drawing.ask(ide::callees_of), describe) == "Builtins.min*1 Shapes.origin*2");
  CHECK_FALSE(Drawing("  f ($n) = n").ask(ide::callable_at));
}

}  // namespace
}  // namespace codex::test
