#include <doctest/doctest.h>

#include <array>

#include "syntax/lines.h"
#include "syntax/parse.h"

namespace codex::syntax {
namespace {

std::string outline(Node node);

std::string joined(Nodes nodes) {
  std::string text;
  for (const Node node : nodes) text += (text.empty() ? "" : " ") + outline(node);
  return text;
}

/// Brackets show the nesting; a node with children is headed by its operator, or its first word.
std::string outline(Node node) {
  if (!node) return "_";
  if (node.is(Kind::Group)) return "(" + joined(node.children()) + ")";
  if (node.is(Kind::Paren)) return outline(node[0]);
  if (node.size() == 0) return node.is(Kind::Error) ? "?" : std::string(node.source());
  std::string head = node.name().text();
  if (node.is(Kind::Binary))
    head = slice(node.item().text, token_at(node.item().text, node.name_span().begin));
  for (const auto& [kind, word] : std::to_array<std::pair<Kind, const char*>>({{Kind::If, "if"},
                                                                               {Kind::Let, "let"},
                                                                               {Kind::When, "when"},
                                                                               {Kind::Act, "act"},
                                                                               {Kind::Negate, "neg"},
                                                                               {Kind::Not, "not"},
                                                                               {Kind::Function, "fn"},
                                                                               {Kind::TupleType, "tuple"},
                                                                               {Kind::Sequence, "seq"},
                                                                               {Kind::Lambda, "lambda"},
                                                                               {Kind::For, "for"},
                                                                               {Kind::Error, "?"},
                                                                               {Kind::Try, "try"}})) {
    if (node.is(kind)) head = word;
  }
  return "[" + head + (head.empty() ? "" : " ") + joined(node.children()) + "]";
}

std::string item(const std::string& text) {
  const auto parsed = test::parse(text);
  CHECK(test::report(*parsed) == "");
  REQUIRE(parsed->items.size() == 1);
  return outline(parsed->items[0].item->root());
}

std::string body(const std::string& text) {
  const auto parsed = parse_item("  f = " + text);
  CHECK(parsed->diagnostics.empty());
  return outline(DefinitionParts(parsed->root()).body);
}

std::string type(const std::string& text) {
  const auto parsed = parse_item("  f : " + text + " = 0");
  CHECK(parsed->diagnostics.empty());
  return outline(DefinitionParts(parsed->root()).signature);
}

TEST_CASE("operators bind as in Cobblestone") {
  CHECK(body("a + b * c ^ d ^ e") == "[+ a [* b [^ c [^ d e]]]]");
  CHECK(body("a - b - c :: d :: e") == "[:: [- [- a b] c] [:: d e]]");
  CHECK(body("a |> b | c xor d & e == g") == "[|> a [| b [xor c [& d [== e g]]]]]");
  CHECK(body("not a == b and c") == "[and [not [== a b]] c]");
  CHECK(body("- g a ^ b") == "[^ [neg [g a]] b]");
  CHECK(body("a + if b then c else d + e") == "[+ a [if b c [+ d e]]]");
}

TEST_CASE("a hyphen belongs to a name, an argument or a subtraction") {
  CHECK(body("g x-1 -y - z") == "[- [g x-1 [neg y]] z]");
  CHECK(body("g -1") == "[g -1]");
  CHECK(body("a- (b-) c") == "[a- b- c]");
  CHECK(body("\\x->x") == "[lambda (x) x]");
  CHECK(item("  a- : Integer->Integer\n  a- (n) = n") == "[a- () [fn Integer Integer] (n) n]");
}

TEST_CASE("a suffix goes to the last argument, unless that is a literal or a list") {
  CHECK(body("g a .x") == "[g [x a]]");
  CHECK(body("g a 0 .x.y") == "[y [x [g a 0]]]");
  CHECK(body("g [] revised { x = 1 }") == body("(g []) revised { x = 1 }"));
}

TEST_CASE("a newline ends a call, except in parentheses") {
  CHECK(body("act\n    g a\n    x <- h\n    k x\n  end") == "[act [g a] [x h] [k x]]");
  CHECK(body("(g a\n    b [c\n    d])") == "[g a b [[c d]]]");
  CHECK(body("act\n    g (\")\"\n      a)\n    h\n  end") == "[act [g [\")\" a]] h]");
  CHECK(body("let a = 1\n      b = g a in b") == "[let [a 1] [b [g a]] b]");
  CHECK(body("g a\n    + 1") == "[+ [g a] 1]");
}

TEST_CASE("an arm belongs to the `when` whose column it is in") {
  CHECK(body("when a\n    is A -> when b\n      is B -> 1\n    is C -> 2") ==
        "[when a [A _ [when b [B _ 1]]] [C _ 2]]");
  CHECK(body("when a is A -> 1 is B | C when g -> 2") == "[when a [A _ 1] [[B C] g 2]]");
  CHECK(body("when a\n    is A -> 1\n\n Prose.\n\n    is B (x) (_) -> 2") ==
        "[when a [A _ 1] [[B x _] _ 2]]");
  CHECK(body("when a\n    is A -> 1\n      + 2\n    * 3") == "[* [when a [A _ [+ 1 2]]] 3]");
  CHECK(body("when a\n    is A -> let y = 1 in 2\n    * y\n    is B -> 3\n    + 4") ==
        "[+ [when a [A _ [let [y 1] [* 2 y]]] [B _ 3]] 4]");
}

TEST_CASE("fields, stores and handlers") {
  CHECK(body("g a.b.end (c revised { d = 1 })") == "[g [end [b a]] [c [d 1]]]");
  CHECK(body("a.b = 1\n    a.c = 2\n    a") == "[seq [b a 1] [c a 2] a]");
  CHECK(body("let x = 1 in a.b = x in a") == "[let [x 1] [seq [b a x] a]]");
  CHECK(body("let x = a.b = 1 in a") == "[let [x [b a 1]] a]");
  CHECK(body("with E g 1\n    op (x) (resume) = resume x") == "[E [g 1] [op (x resume) [resume x]]]");
  CHECK(body("g for x in xs -> x + 1") == "[g [for x xs [+ x 1]]]");
  CHECK(body("trying 3 times\n    a\n  falling back to\n    b\n  on failure\n    c\n  end") ==
        "[try 3 [act a] [act b] [act c]]");
}

TEST_CASE("types") {
  CHECK(type("(a, b -> c), (a, List b) -> [Device.Port \"x\", e] c") ==
        "[fn [fn a b c] [tuple a [List b]] [e ([Device.Port \"x\"]) c]]");
  CHECK(type("Eq a => a,\n    a ->\n    Boolean") == "[([Eq a]) [fn a a Boolean]]");
  CHECK(type("Integer between -128 and 127 wrapping") == "[wrapping Integer -128 127]");
  CHECK(type("Vector 4 (Real approximate)") == "[Vector 4 [approximate]]");
  CHECK(type("for all (n : Nat), add n 0 === n + 0") == "[[n Nat] [[add n 0] [+ n 0]]]");
}

TEST_CASE("declarations") {
  CHECK(item("  P (a) = record {\n  x : a, Text -> a,\n  end : a\n  } deriving Eq, Show") ==
        "[P (a) ([x [fn a Text a]] [end a]) (Eq Show)]");
  CHECK(item("  S =\n    | A (Text)\n\n Prose.\n    | B") == "[S () ([A (Text)] [B ()]) ()]");
  CHECK(item("  S a = A (a) | B") == "[S (a) ([A (a)] [B ()]) ()]");
  CHECK(item("  MAX = 3") == "[MAX () _ () 3]");
  CHECK(item("  L = unit family Metre\n    Metre = 1\n    Km = 1000") == "[L Metre [Metre 1] [Km 1000]]");
  CHECK(item("class Eq a => Ord where\n  less : a -> a") == "[Ord () ([Eq a]) ([less [fn a a]])]");
  CHECK(item("  instance Show (List a) where\n    go (x) = x") == "[Show [List a] () ([go () _ (x) x])]");
  CHECK(item("  claim c : a === a\n  proof c = Refl\n  qed") == "[c (claim) [a a] () Refl]");
  CHECK(item("  cites Q chapter Two Words (a,\n    B)") == "[Two Words Q a B]");
  CHECK(item("  quotes \"sha256:00\" as Work") == "[Work \"sha256:00\"]");
  CHECK(item("Page 2 of 3") == "[2 3]");
}

TEST_CASE("literals have their exact values") {
  const auto parsed = parse_item(
      "  f = [-9223372036854775808, #FFFF_FFFF_FFFF_FFFF, 0.1, 9007199254740993.0000001, 'é', '\\'', "
      "\"a\\n\\\"\\\\\"]");
  const Node list = DefinitionParts(parsed->root()).body;
  CHECK(list[0].integer() == INT64_MIN);
  CHECK(list[1].integer() == -1);
  CHECK(list[2].real() == 0.1);
  CHECK(list[3].real() == 9007199254740994.0);
  CHECK(list[4].character() == U'é');
  CHECK(list[5].character() == U'\'');
  CHECK(list[6].text() == "a\n\"\\");
}

TEST_CASE("a half-typed definition keeps its interface and what there is of its body") {
  const std::string head = "  f : Integer -> Integer\n  f (n) =\n    let a = 1\n";
  const Fingerprint whole = parse_item(head + "    in a")->interface;
  const auto salvaged = [&](const std::string& rest) {
    const auto parsed = parse_item(head + rest);
    CHECK(parsed->interface == whole);
    CHECK(parsed->diagnostics.size() == 1);
    return outline(DefinitionParts(parsed->root()).body);
  };
  CHECK(salvaged("    in g n.") == "[? [let [a 1] [g [? n]]]]");
  CHECK(salvaged("    in let b = n.\n    in b") == "[? [let [a 1] [let [b [? n]] b]]]");
  CHECK(salvaged("    in let b =\n    in a") == "[? [let [a 1] [let [b ?] a]]]");
  CHECK(salvaged("    in let b = g (n\n    in b") == "[? [let [a 1] [let [b [g n]] b]]]");
  CHECK(salvaged("    in let b = n @ $\n    in b") == "[? [let [a 1] [let [b n] b]]]");
  CHECK(salvaged("    in if n") == "[? [let [a 1] [if n ? ?]]]");
}

}  // namespace
}  // namespace codex::syntax
