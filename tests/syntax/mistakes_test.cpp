#include <doctest/doctest.h>

#include "base/threads.h"
#include "support/repeated.h"
#include "syntax/parse.h"

namespace codex::syntax {
namespace {

using test::repeated;

/// The report on `text` between two sound definitions, which must stay as they are. Lines count from its
/// first.
std::string mistakes(const std::string& text) {
  const auto parsed = test::parse(text + "\n\n  after : Integer\n  after = 1\n");
  CHECK(parsed->items.back().item->text == "  after : Integer\n  after = 1");
  const auto following = test::parse("  before = 1\n\nSection: S\n" + text);
  CHECK(following->items[0].item->text == "  before = 1");
  CHECK(following->diagnostics().size() == parsed->diagnostics().size());
  std::string report = test::report(*parsed);
  if (!report.empty()) report.pop_back();
  return report;
}

/// Without the message.
std::string where(const std::string& text) {
  const std::string report = mistakes(text);
  CHECK(report.find('\n') == std::string::npos);
  return report.substr(0, report.find(' ', report.find(' ') + 1));
}

TEST_CASE("a message says what was expected, and where") {
  CHECK(mistakes("  f = if a then b") == "1:17 CDX1022 Expected `else` after `b`");
  CHECK(mistakes("  f = (if a then b) + 1") == "1:19 CDX1022 Expected `else`, but found `)`");
  CHECK(mistakes("  f = g (a\n    + b") == "2:7 CDX1000 Expected `)` after `b`");
  CHECK(mistakes("  f = a +") == "1:9 CDX1000 Expected an expression after `+`");
  CHECK(mistakes("  f = a.") == "1:8 CDX1000 Expected a field's name after `.`");
  CHECK(mistakes("  f x = 1") == "1:5 CDX1000 Expected `=`, or a parameter in parentheses, but found `x`");
  CHECK(mistakes("  f : Integer") == "1:3 CDX1000 `f` has a signature, but no body");
  CHECK(mistakes("  f : Integer ->\n  f (n) = n") == "1:15 CDX1000 Expected a type after `->`");
  CHECK(mistakes("  f = act\n    g 1") == "2:7 CDX1000 Expected `end` to close the `act` after `1`");
  CHECK(mistakes("  f = g a)") == "1:10 CDX1078 The body of `f` ends before `)`");
  CHECK(mistakes("  f =\n\t\t1") == "2:1 CDX1000 Codex has no tab character; write spaces");
}

TEST_CASE("each mistake has Cobblestone's code") {
  CHECK(where("  f = \"a\\tb\"") == "1:9 CDX0005");
  CHECK(where("  f = '\\r'") == "1:8 CDX0006");
  CHECK(where("  f = g (\"a\\\")") == "1:10 CDX0007");
  CHECK(where("  f = 'ab'") == "1:7 CDX0008");
  CHECK(where("  f = if a else b") == "1:12 CDX1021");
  CHECK(where("  f = let a = 1\n    g a") == "1:15 CDX1023");
  CHECK(where("  f = let a = 1") == "1:15 CDX1023");
  CHECK(where("  f = P { a = 1, 2 }") == "1:18 CDX1024");
  CHECK(where("  f = [1, 2") == "1:11 CDX1025");
  CHECK(where("  f = [1\n    2]") == "1:8 CDX1025");
  CHECK(where("  f = when a\n    is Just x -> x") == "2:13 CDX1032");
  CHECK(where("  f = when a is -1 -> 0") == "1:17 CDX1032");
  CHECK(where("  f = act end") == "1:7 CDX1040");
  CHECK(where("  lazy : Integer\n  lazy = 1") == "1:3 CDX1060");
  CHECK(where("  f (end) = 1") == "1:6 CDX1060");
  CHECK(where("  f = let unit = 1 in unit") == "1:11 CDX1060");
  CHECK(where("  f = g 1\n      (2)") == "2:7 CDX1070");
  CHECK(where("  f = a\n    .b") == "2:5 CDX1071");
  CHECK(where("  f : a -> b -> c = g") == "1:9 CDX1072");
  CHECK(where("  f : Integer between 0 and 9 wrapping = 1") == "1:31 CDX1073");
  CHECK(where("  f = 2\n Prose that goes on\n    + 1000") == "3:5 CDX1074");
  CHECK(where("  f = a ++ b") == "1:9 CDX1075");
  CHECK(where("  f = do\n    g\n  end") == "1:7 CDX1075");
  CHECK(where("  S =\n    | A (Text, Text)") == "2:9 CDX1076");
  CHECK(where("  f = 2\n  + 1") == "2:3 CDX1077");
  CHECK(where("  f = g 1\n    n") == "2:5 CDX1078");
  CHECK(where("  f = when a\n    is A -> 1\n     is B -> 2") == "3:6 CDX1078");
  CHECK(where("  f = act\n    1\n    g\n  end") == "2:5 CDX1079");
  CHECK(where("  S =\n    | A (Text) : S") == "2:16 CDX1080");
  CHECK(where("  f : Text,\n  Text -> Text\n  f (a) (b) = a") == "1:11 CDX1081");
  CHECK(where("  f : [a, b] Text = g") == "1:11 CDX1120");
  CHECK(where("  f : [e \"x\"] Text = g") == "1:8 CDX1121");
  CHECK(where("  f = 2\n\n Prose:\n  - a bullet") == "4:3 LSP0005");
}

TEST_CASE("an expression starts on the line of what introduces it") {
  CHECK(mistakes("  f = let a =\n    1 in a") ==
        "1:13 CDX1023 Expected an expression after `=`, on the same line");
  CHECK(where("  f = act\n    a <-\n      g\n  end") == "2:7 CDX2000");
  CHECK(where("  f = P { a =\n    1 }") == "1:13 CDX2000");
  CHECK(where("  f = when\n    a is A -> 1") == "1:7 CDX2000");
  CHECK(where("  f = for a in b ->\n    a") == "1:18 CDX2000");
  CHECK(mistakes("  f =\n    if\n      a\n    then\n      \\b ->\n        b\n    else\n      let\n c\n    c "
                 "= 1 in\n    c") == "");
}

TEST_CASE("`_` is a pattern, and no name") {
  CHECK(mistakes("  f (_) = 1") ==
        "1:6 CDX1000 `_` stands only in a pattern, so it cannot be a parameter's name");
  CHECK(where("  f = \\_ -> 1") == "1:8 CDX1000");
  CHECK(where("  f = let _ = g in 1") == "1:11 CDX1023");
  CHECK(where("  f = act\n    _ <- g\n    h\n  end") == "2:5 CDX2000");
  CHECK(mistakes("  f = let (_, a) = g in with E a\n    op (_) (resume) = resume 1") == "");
}

TEST_CASE("an invisible character is named, outside prose and literals") {
  CHECK(mistakes("  f\u00A0= 1") == "1:4 CDX1000 The invisible character U+00A0 is no space in Codex");
  CHECK(where("  f = a\u200B + 1") == "1:8 CDX1000");
  CHECK(mistakes("  f = (g \"\u00A0\"\n Prose\u00A0\n    caf\u00E9)") == "");
}

TEST_CASE("prose indented under a finished definition is one warning") {
  CHECK(where("  f = g 2\n\n 1. Prose\n    (that goes on\n    and on") == "4:5 LSP0005");
}

TEST_CASE("prose under a header or a declaration may be indented") {
  CHECK(mistakes("Section: S\n Prose\n    that goes on (and on") == "");
  CHECK(mistakes("  S = A | B\n\n Prose\n    that goes on") == "");
}

TEST_CASE("nesting past the limit is one error, and the signature stays") {
  constexpr size_t kDeep = 200'000;
  for (const std::string& body : {repeated("(", kDeep) + "1" + repeated(")", kDeep), repeated("[", kDeep),
                                  repeated("1 + ", kDeep) + "1", repeated("when a is A -> ", 5000) + "1"}) {
    Thread([&] {
      const auto parsed = parse_item("  f : Integer\n  f = " + body);
      REQUIRE(parsed->diagnostics.size() == 1);
      CHECK(parsed->diagnostics[0].code == Code::LimitPassed);
      CHECK(DefinitionParts(parsed->root()).signature.name().is("Integer"));
    }).join();
  }
}

TEST_CASE("a file that cannot be read says why") {
  CHECK(test::report(*test::parse("  f = \"\xE9\"")).starts_with("1:1 LSP0002 `main.codex` is not UTF-8"));
}

}  // namespace
}  // namespace codex::syntax
