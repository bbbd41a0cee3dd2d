#include "ide/completion.h"

#include <doctest/doctest.h>

#include "ide/marked.h"
#include "ide/signature_help.h"

namespace codex::test {
namespace {

struct Typed : Marked {
  explicit Typed(std::string_view body)
      : Marked(fmt::format(R"(Chapter: Main

  Box (a) = record {{ item : a, label : Text }}
  Tone = | Dark | Light (Integer)

 Says it aloud.

  zq-say : Text, Integer -> [Console] Nothing
  zq-say (words) (times) = print-line words
  zq-count : Integer = 1
  zq-text : Text = ""

{}

  after : Integer = 0
)",
                           body)) {}
};

std::string offered(std::string_view body, size_t most = 100) {
  std::vector<ide::Completion> items = Typed(body).ask(ide::complete).items;
  items.resize(std::min(most, items.size()));
  return joined(items, [](const ide::Completion& one) { return one.label; });
}

TEST_CASE("completion offers what is in scope, nearest first") {
  CHECK(offered("  f (zq-arg) = let zq-a = 1 in let zq-b = zq$ in let zq-c = 3 in 0") ==
        "zq-a zq-arg zq-count zq-say zq-text");
  CHECK(offered("  f (t) = when t\n    is Light (zq-lit) -> 1\n    is Dark -> zq$") ==
        "zq-count zq-say zq-text");
  CHECK(offered("  f = act\n    zq-got <- read-line\n    let zq-let = 1 in zq-say \"\" 1\n    zq$\n  end",
                2) == "zq-got zq-let");
  CHECK(offered("  f = zqsy$") == "zq-say");
  CHECK(offered("  f = text-len$") == "text-length");
}

TEST_CASE("completion puts first what fits the place") {
  CHECK(offered("  f = zq-say zq$", 1) == "zq-text");
  CHECK(offered("  f = zq-say \"\" (zq$", 1) == "zq-count");
  CHECK(offered("  f : Integer -> Text\n  f (n) = if n > 0 then zq$", 1) == "zq-text");
  CHECK(offered("  f : Integer -> Text\n  f (n) =\n    $", 3) == "f zq-text n");
  CHECK(offered("  f : Integer -> Text\n  f (n) =\n    let m = n\n    i$", 2) == "in is");
}

TEST_CASE("completion knows fields, patterns, types and effects") {
  CHECK(offered("  f : Box Tone -> Tone\n  f (b) = b.$") == "item label");
  CHECK(offered("  f : Box (Box Tone) -> Text\n  f (b) = let s = show (b.item.la$") == "label");
  CHECK(Typed("  f : Box Tone -> Tone\n  f (b) = b.i$").ask(ide::complete).items.at(0).detail == "Tone");
  CHECK(offered("  f = Box { item = 1, $ }") == "label");
  CHECK(offered("  f : Tone -> Integer\n  f (t) = when t\n    is $") == "Dark Light otherwise");
  CHECK(offered("  f : Integer -> To$", 1) == "Tone");
  CHECK(offered("  f : Integer -> [Cons$] Nothing\n  f (n) = 1", 3) == "Console Console.Read Console.Write");
  CHECK(offered("  f : Integer -> [Device.$] Integer\n  f (n) = 1") == "Block Mmio Port");
}

TEST_CASE("completion knows type variables, the arms and methods still missing, and the signature above") {
  CHECK(offered("  f : List zq-item -> zq$") == "zq-item");
  CHECK(offered("  Crate (zq-load) = record { held : zq$ }") == "zq-load");
  CHECK(offered("  f : Tone -> Integer\n  f (t) = when t\n    is Dark -> 0\n    is $") ==
        "Light otherwise Dark");
  CHECK(offered("  class Shape where\n    zq-area : a -> Integer\n    zq-edge : a -> Integer\n\n  instance "
                "Shape Tone where\n    zq-area (t) = 1\n    zq$") == "zq-edge");
  CHECK(offered("  zq-new : Integer -> Integer\n  zq$") == "zq-new");
}

TEST_CASE("in a huge item, completion offers the unit's names without parsing it again") {
  CHECK(offered(fmt::format("  f (zq-arg) = text-length \"{}\" + zq-$", std::string(40'000, 'x'))) ==
        "zq-count zq-say zq-text");
}

TEST_CASE("completion is silent in prose, texts, numbers and new names") {
  for (const char* body : {" Some zq$", "  f = \"zq$\"", "  f = 1$", "  f (zq$) = 1", "Section: zq$"})
    CHECK(offered(body) == "");
}

TEST_CASE("a completion shows its effects and prose") {
  const ide::Completion say = Typed("  f = zq-s$").ask(ide::complete).items.at(0);
  CHECK(say.detail == "Text, Integer -> [Console] Nothing");
  CHECK(say.prose == "Says it aloud.");
}

TEST_CASE("a name from outside the unit brings its cite") {
  Typed workspace("  f : Integer = area-o$");
  workspace.write("lib/Shapes.codex", "Chapter: Shapes\n  area-of-dot : Integer = 0\n");
  const ide::Completions found = workspace.ask(ide::complete);
  const ide::Completion& area = found.items.at(0);
  CHECK(area.origin == "cites Lib chapter Shapes");
  workspace.edit(found.typed, area.label);
  workspace.edit({area.cite_at, area.cite_at}, area.cite);
  CHECK(workspace.report() == "");
}

TEST_CASE("a cites line completes word by word") {
  CHECK(offered("  cites $") == "Foreword Gpu Lib");
  CHECK(offered("  cites Gpu $") == "chapter");
  CHECK(offered("  cites Gpu chapter Dev$") == "DeviceEffect DeviceMath");
  CHECK(offered("  cites Foreword chapter Maybe (is-$") == "is-just is-none");
}

TEST_CASE("the compiler's chapters complete by their headers, with the names of every page") {
  const auto in_checkout = [](std::string_view cite) {
    Typed workspace(cite);
    workspace.write("build/quire-map.ps1", "$QuireManifests = @{ 'Codex' = 'order.txt' }\n");
    workspace.write("order.txt", "codex/compiler/opening.codex\ncodex/compiler/More.codex\n");
    workspace.write("codex/compiler/opening.codex",
                    "Chapter: Build Settings\n  max-depth = 1\nPage 1 of 2\n");
    workspace.write("codex/compiler/More.codex", "Chapter: Build Settings\n  max-width = 1\nPage 2 of 2\n");
    const ide::Completions found = workspace.ask(ide::complete);
    return workspace.slice({Workspace::file(), found.typed}) + ": " +
           joined(found.items, [](const auto& one) { return one.label; });
  };
  CHECK(in_checkout("  cites Codex chapter Build S$") == "Build S: Build Settings");
  CHECK(in_checkout("  cites Codex chapter Build Settings (ma$") == "ma: max-depth max-width");
}

std::string help(std::string_view body) {
  const auto found = Typed(body).ask(ide::signature_help);
  if (!found) return "";
  const Span span = found->parameters.at(found->active);
  return fmt::format("{}<{}>", found->label.substr(0, span.begin),
                     found->label.substr(span.begin, span.size()));
}

TEST_CASE("signature help follows the argument being typed") {
  CHECK(Typed("  f = zq-say $").ask(ide::signature_help)->label ==
        "zq-say (words : Text) (times : Integer) -> [Console] Nothing");
  CHECK(help("  f = zq-say $") == "zq-say <(words : Text)>");
  CHECK(help("  f = zq-say \"a b$\" 1") == "zq-say <(words : Text)>");
  CHECK(help("  f = zq-say (show 1) $") == "zq-say (words : Text) <(times : Integer)>");
  CHECK(help("  f = zq-say \"\" (min 1 $") == "min (Integer) <(Integer)>");
  CHECK(help("  f = zq-say \"\" (zq-count + $)") == "zq-say (words : Text) <(times : Integer)>");
  CHECK(help("  f = map-list $") == "map-list <(change : a -> [e] b)>");
  CHECK(help("  f = Light $") == "Light <(Integer)>");
  CHECK(help("  f = zq-say \"\" 1 $") == "");
  CHECK(help("  f = zq-sa$") == "");
}

}  // namespace
}  // namespace codex::test
