#include <doctest/doctest.h>

#include "base/codes.h"
#include "check/support.h"
#include "syntax/parsed_file.h"

namespace codex::test {
namespace {

constexpr std::string_view kDeclarations = R"(Chapter: A
  Point = record { across : Integer }
  shout : Integer -> [Console] Integer
  shout (n) = act
   print-line (show n)
   n
  end
)";

Diagnostic only_diagnostic(const Workspace& workspace) {
  const Diagnostics diagnostics = workspace.diagnostics();
  REQUIRE_MESSAGE(diagnostics.size() == 1, workspace.report());
  return diagnostics[0];
}

/// The definition after its one diagnostic's fix, which must leave nothing to report.
std::string fixed(const std::string& definition) {
  const Workspace workspace(std::string(kDeclarations) + definition);
  const Diagnostic diagnostic = only_diagnostic(workspace);
  REQUIRE(diagnostic.fixes.size() == 1);
  const std::string text = workspace.fixed(diagnostic.fixes[0]);
  CHECK(Workspace(text).report() == "");
  return text.substr(kDeclarations.size());
}

/// The text that the one diagnostic's related place covers.
std::string other_place(const std::string& definition) {
  const Workspace workspace(std::string(kDeclarations) + definition);
  const Diagnostic diagnostic = only_diagnostic(workspace);
  REQUIRE(diagnostic.related.size() == 1);
  const Span span =
      syntax::locate(workspace.snapshot(), diagnostic.related[0].site).value_or(Location{}).span;
  return workspace.text().substr(span.begin, span.size());
}

TEST_CASE("the fix for an undeclared effect declares it") {
  CHECK(fixed("  f : Integer -> Integer\n  f (n) = shout n\n") ==
        "  f : Integer -> [Console] Integer\n  f (n) = shout n\n");
  CHECK(fixed("  f : Nothing = print-line \"a\"\n") == "  f : [Console] Nothing = print-line \"a\"\n");
  CHECK(fixed("  f : [Console] Integer = port-in-byte 1\n") ==
        "  f : [Console, Device.Port] Integer = port-in-byte 1\n");
  CHECK(fixed("  f : (List Integer) = [shout 1]\n") == "  f : [Console] (List Integer) = [shout 1]\n");
  CHECK(fixed("  f : (a -> [e] a) -> [e] Integer\n  f (g) = shout 1\n") ==
        "  f : (a -> [e] a) -> [Console, e] Integer\n  f (g) = shout 1\n");
}

TEST_CASE("the fix for a misspelled name takes the near one") {
  CHECK(fixed("  f (amount) = amuont\n") == "  f (amount) = amount\n");
  CHECK(fixed("  f = text-lenght \"a\"\n") == "  f = text-length \"a\"\n");
  CHECK(fixed("  f : List Piont = []\n") == "  f : List Point = []\n");
  CHECK(fixed("  f = Point { acros = 1 }.across\n") == "  f = Point { across = 1 }.across\n");
}

TEST_CASE("the fixes for operators and literals") {
  CHECK(fixed("  f = \"a\" + \"b\"\n") == "  f = \"a\" & \"b\"\n");
  CHECK(fixed("  f = 0.5 == 0.25\n") == "  f = 0.5 ~ 0.25\n");
  CHECK(fixed("  f = 0.5 * 2\n") == "  f = 0.5 * 2.0\n");
  CHECK(fixed("  f : a -> Boolean\n  f (x) = x == x\n") == "  f : Eq a => a -> Boolean\n  f (x) = x == x\n");
}

TEST_CASE("a mismatch points at the other place") {
  CHECK(other_place("  f : Text = 1\n") == "Text");
  CHECK(other_place("  f : [Console] Integer = shout \"a\"\n") == "shout");
  CHECK(other_place("  f = Point { across = True }\n") == "Point");
  CHECK(other_place("  f = if True then 17 else \"a\"\n") == "17");
  CHECK(other_place("  f : Integer = shout 1\n") == "Integer");
}

TEST_CASE("a half-typed definition gets no type errors, and keeps its types") {
  const Workspace workspace("Chapter: A\n  f : Char -> Text\n  f (c) = if char-code c then\n");
  CHECK(id_of(only_diagnostic(workspace).code).starts_with("CDX1"));
  CHECK(type_at(workspace, "f", "char-code c") == "Integer");
}

TEST_CASE("a half-typed line is one error, whatever uses it") {
  for (const char* text : {
           "  f : [Console] Nothing = print-line\n",
           "  twice\n  twice (n) = n * 2\n",
           "  f : Integer -> (Integer,\n  f (n) = \\m -> n\n  g : Integer = f 1 2\n",
           "  f : [Console\n   let a = 1\n   in print-line \"a\"\n",
           "  Shape =\n   | Rect (Integer\n  g : Shape = Rect 1 2\n",
           "  f : [Console] Nothing = act\n   le\n   in print-line m\n  end\n",
       }) {
    CAPTURE(text);
    CHECK(only_diagnostic(Workspace(std::string("Chapter: A\n") + text)).site.span.size() > 0);
  }
}

TEST_CASE("a misspelled effect is corrected, and not joined by the right one") {
  CHECK(fixed("  f : [Cosnole] Integer = shout 1\n") == "  f : [Console] Integer = shout 1\n");
}

TEST_CASE("a mismatch gives what was expected, where, and what was found") {
  const Workspace workspace("Chapter: A\n  f : Text = substring \"abc\" 1 [True]\n");
  CHECK(only_diagnostic(workspace).message ==
        "Expected `Integer` as argument 3 of `substring`, but `[True]` is `List Boolean`");
}

}  // namespace
}  // namespace codex::test
