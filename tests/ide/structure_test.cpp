#include <doctest/doctest.h>

#include <random>

#include "base/codes.h"
#include "ide/call_hierarchy.h"
#include "ide/completion.h"
#include "ide/marked.h"
#include "ide/navigation.h"
#include "ide/outline.h"
#include "ide/quick_fixes.h"
#include "ide/ranges.h"
#include "ide/references.h"
#include "ide/rename.h"
#include "ide/semantic_tokens.h"
#include "ide/signature_help.h"

namespace codex::test {
namespace {

constexpr const char* kCanvas = R"(Chapter: Canvas
  cites Foreword chapter Console
  cites Foreword chapter Maybe

 Two lines
 of prose, é.

Section: Types
  Pixel = record { x : Integer,
                   shade : Shade }
  Shade = | Dark | Light

Section: Drawing
  plot : Integer -> Integer
  plot (at) = poke-32 at 0 (1 + $at)

  opening : [Console] Nothing
  opening =
    act
      print-line (show (plot 4))
    end
)";

std::string outlined(const std::vector<ide::Heading>& headings) {
  return joined(headings, [](const ide::Heading& heading) {
    CHECK(heading.span.contains(heading.name_span));
    for (const ide::Heading& child : heading.children) CHECK(heading.span.contains(child.span));
    return heading.name + (heading.children.empty() ? "" : "(" + outlined(heading.children) + ")");
  });
}

TEST_CASE("the outline nests chapters, sections, declarations and members") {
  const Marked canvas(kCanvas);
  const std::vector<ide::Heading> headings = ide::outline(canvas.snapshot(), Workspace::file());
  CHECK(outlined(headings) == "Canvas(Types(Pixel(x shade) Shade(Dark Light)) Drawing(plot opening))");
  CHECK(headings[0].children[1].children[0].detail == "Integer -> Integer");
}

TEST_CASE("workspace symbols come best first, from files that are not open in any unit") {
  Marked canvas(kCanvas);
  canvas.write("lib/Chart.codex",
               "Chapter: Chart\n  pie-lot : Integer = 1\n  subplot : Integer = 1\n  plot-all : Integer = 1\n "
               " other : Integer = 1\n");
  CHECK(joined(ide::workspace_symbols(canvas.snapshot(), "plot"), [&](const ide::FoundSymbol& found) {
          return canvas.describe(found.location);
        }) == "main:14:plot Chart:4:plot-all Chart:3:subplot Chart:2:pie-lot");
}

TEST_CASE("folds and selections follow the structure") {
  const Marked canvas(kCanvas);
  CHECK(joined(ide::folds(canvas.snapshot(), Workspace::file()), [](const ide::Fold& fold) {
          return fmt::format("{}-{}", fold.first_line + 1, fold.last_line + 1);
        }) == "1-21 2-3 5-6 8-11 9-10 13-21 14-15 17-21 19-21");
  const std::vector<Span> spans = canvas.ask(ide::selections);
  const auto text = [&](size_t index) { return canvas.slice({Workspace::file(), spans.at(index)}); };
  CHECK(text(0) + "|" + text(1) + "|" + text(2) + "|" + text(3) ==
        "at|1 + at|(1 + at)|poke-32 at 0 (1 + at)");
  CHECK(text(spans.size() - 2).starts_with("Section: Drawing"));
  CHECK(text(spans.size() - 1).starts_with("Chapter: Canvas"));
}

TEST_CASE("semantic tokens mark doors, threaded calls and prose") {
  Marked canvas(kCanvas);
  const auto marked = [&](auto is_wanted) {
    auto tokens = ide::semantic_tokens(canvas.snapshot(), Workspace::file(),
                                       {0, static_cast<uint32_t>(canvas.text().size())});
    std::erase_if(tokens, [&](const ide::SemanticToken& token) { return !is_wanted(token); });
    return joined(tokens, [&](const ide::SemanticToken& token) {
      return canvas.slice({Workspace::file(), token.span});
    });
  };
  CHECK(marked([](const auto& token) { return token.is_door; }) == "poke-32");
  CHECK(marked([](const auto& token) { return token.is_threaded; }) == "plot plot opening opening plot");
  CHECK(marked([](const auto& token) { return token.kind == ide::NameKind::Prose; }) ==
        "Two lines of prose, é.");
  CHECK(marked([](const auto& token) { return token.kind == ide::NameKind::Parameter; }) == "at at at");
  canvas.replace("  plot :", "  poke-32 (a) (b) (c) = a + b + c\n  plot :");
  CHECK(marked([](const auto& token) { return token.is_door || token.is_threaded; }) == "");
}

/// Applies the fix of that title, which must leave no error.
std::string fixed_by(std::string text, std::string_view title) {
  Marked workspace(std::move(text));
  std::string titles;
  for (const ide::QuickFix& found :
       ide::quick_fixes(workspace.snapshot(), Workspace::file(), {workspace.cursor, workspace.cursor},
                        ide::Refusals::AlsoRocemits)) {
    titles += found.fix.title + "; ";
    if (!found.fix.title.starts_with(title)) continue;
    workspace.write(Workspace::kMain, workspace.fixed(found.fix));
    CHECK_MESSAGE(!has_errors(workspace.diagnostics()), workspace.report());
    return workspace.text();
  }
  return "offered: " + titles;
}

TEST_CASE("each quick fix leaves code that checks") {
  CHECK(fixed_by("  f : Text -> Nothing\n  f (s) = $print-line s\n", "Declare") ==
        "  f : Text -> [Console] Nothing\n  f (s) = print-line s\n");
  CHECK(
      fixed_by("  S = | A | B\n  f : S -> Integer\n  f (s) = $when s\n    is A -> 1\n", "Add the missing arm")
          .find("is B ->") != std::string::npos);
  CHECK(fixed_by("Chapter: M\n\n  f : Boolean = $is-just None\n", "Cite") ==
        "Chapter: M\n  cites Foreword chapter Maybe\n\n  f : Boolean = is-just None\n");
  CHECK(fixed_by("  f : Integer = $text-lenght \"\"\n", "Change") == "  f : Integer = text-length \"\"\n");
  CHECK(fixed_by("  f (s) (x) = $if text-length s > 0 then [x] else []\n", "Write the signature") ==
        "  f : Text, a -> List a\n  f (s) (x) = if text-length s > 0 then [x] else []\n");
  CHECK(fixed_by("  f (n) = act\n    $print-line \"\"\n    port-in-byte n\n  end\n", "Write the signature")
            .starts_with("  f : Integer -> [Console, Device.Port] Integer\n"));
  CHECK(fixed_by("  effect Ask where\n    ask : [Ask] Text\nSection: Entry\n  $opening =\n    let said = "
                 "with Ask ask\n      ask (resume) = resume \"\"\n    in print-line said\n",
                 "Write the signature")
            .find("  opening : [Console] Nothing\n") != std::string::npos);
  CHECK(fixed_by("Chapter: A\n  n = 1\nChapter: B\n  n = \"\"\nChapter: C\n  f : Text = $n\n",
                 "Use the `n` of `B`")
            .find("chapter B (n)") != std::string::npos);
  CHECK(fixed_by("  f : Integer, List Integer -> List Integer\n  f (x) (xs) = $x :: xs\n", "Write it with")
            .ends_with("= ([x] & xs)\n"));
  CHECK(fixed_by("Chapter: M\n  cites $Foreword chapter Mayby\n", "Change")
            .ends_with("Foreword chapter Maybe\n"));
  CHECK(fixed_by("Chapter: M\n  cites $Forword chapter Maybe\n", "Change")
            .ends_with("Foreword chapter Maybe\n"));
  CHECK(fixed_by("  f : Integer = $1\n  g : Integer = text-lenght \"\"\n", "Change") == "offered: ");
}

TEST_CASE("every feature answers within the text, wherever the cursor is in broken code") {
  std::mt19937 random(6);
  for (int round = 0; round < 150; ++round) {
    Marked canvas(kCanvas);
    const auto anywhere = [&] {
      const std::string text = canvas.text();
      auto offset = static_cast<uint32_t>(random() % (text.size() + 1));
      return offset < text.size() && (text[offset] & 0xC0) == 0x80 ? offset - 1 : offset;
    };
    const uint32_t cut = anywhere();
    canvas.edit({cut, round % 2 == 0 ? std::max(cut, anywhere()) : cut},
                std::string(1, "( .[{\"\n|=x"[random() % 10]));
    canvas.cursor = round % 3 == 0 ? anywhere() : cut + 1;
    CAPTURE(canvas.text());
    CAPTURE(canvas.cursor);
    std::vector<Location> places = canvas.ask(ide::definitions_at);
    const auto here = [&](Span span) { places.push_back({Workspace::file(), span}); };
    for (const Location& place : canvas.ask(ide::type_definitions_at)) places.push_back(place);
    for (const Location& place : canvas.ask(ide::rename, "fresh").places) places.push_back(place);
    for (const ide::NameUse& use : canvas.ask(ide::references_at)) places.push_back(use.location);
    for (const ide::Calls& calls : canvas.ask(ide::callees_of)) here(calls.mentions.at(0));
    for (const Span span : canvas.ask(ide::selections)) here(span);
    here(canvas.ask(ide::complete).typed);
    if (const auto help = canvas.ask(ide::signature_help)) CHECK(help->active < help->parameters.size());
    outlined(ide::outline(canvas.snapshot(), Workspace::file()));
    uint32_t end = 0;
    for (const ide::SemanticToken& token :
         ide::semantic_tokens(canvas.snapshot(), Workspace::file(), {0, canvas.cursor})) {
      CHECK(token.span.begin >= end);
      end = token.span.end;
    }
    for (const Location& place : places)
      CHECK(Span{0, static_cast<uint32_t>(canvas.snapshot().text(place.file)->text().size())}.contains(
          place.span));
  }
}

}  // namespace
}  // namespace codex::test
