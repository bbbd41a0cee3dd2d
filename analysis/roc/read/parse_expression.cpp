#include <algorithm>

#include "base/format.h"
#include "roc/read/parser.h"

namespace codex::roc::read {
namespace {

using Kind = Token::Kind;

struct Infix {
  std::string_view symbol;
  int left;
  int right;
};

constexpr Infix kInfixes[] = {{"|>", 40, 41}, {"->", 40, 41}, {"*", 32, 33}, {"/", 32, 33},  {"//", 32, 33},
                              {"%", 32, 33},  {"+", 22, 23},  {"-", 22, 23}, {"??", 20, 21}, {"?", 18, 19},
                              {"==", 17, 17}, {"!=", 15, 15}, {"<", 13, 13}, {">", 11, 11},  {"<=", 9, 9},
                              {">=", 7, 7},   {"and", 6, 5},  {"or", 4, 3},  {"..<", 2, 3},  {"..=", 2, 3}};

Node around(Syntax kind, Place place, std::string text, Node first) {
  Node node{kind, place, std::move(text)};
  node.parts.push_back(std::move(first));
  return node;
}

}  // namespace

Node Parser::expression(int min_power) {
  Nesting nesting(*this);
  Node left = prefixed();
  while (true) {
    const auto* infix = std::find_if(std::begin(kInfixes), std::end(kInfixes),
                                     [&](const Infix& row) { return at(row.symbol); });
    if (infix == std::end(kInfixes) || infix->left < min_power) return left;
    // `a -b` is two expressions.
    if (at("-") && peek().after_space && !peek().before_space) return left;
    nesting.deepen();
    const Token& symbol = take();
    left = around(Syntax::Operator, symbol.place, symbol.text, std::move(left));
    left.parts.push_back(expression(infix->right));
  }
}

Node Parser::pattern() {
  Node node = prefixed();
  if (!accept("as")) return node;
  take(Kind::Lower, "a name");
  return {Syntax::Other, node.place, "a pattern with `as`"};
}

Node Parser::prefixed() {
  if (!at("!") && !(at("-") && !at(Kind::Number, 1))) return postfixed();
  const Nesting nesting(*this);
  const Token& symbol = take();
  return around(Syntax::Operator, symbol.place, symbol.text, prefixed());
}

Node Parser::postfixed() {
  Nesting nesting(*this);
  Node node = primary();
  for (;; nesting.deepen()) {
    const Place place = peek().place;
    if (abuts("(")) {
      take();
      if (!node.is(Syntax::Tag) || !node.parts.empty()) {
        const Place start = node.place;
        node = around(Syntax::Call, start, {}, std::move(node));
      }
      sequence(")", node.parts, [&] { return expression(); });
    } else if (abuts("?")) {
      take();
      node = {Syntax::Other, place, "the `?` operator"};
    } else if (!accept(".")) {
      return node;
    } else if (at("{") && node.is(Syntax::Tag)) {
      Node built = record();
      if (!built.is(Syntax::Other)) built.text = node.text;
      node = std::move(built);
    } else if (at("(") || at("{")) {
      skip_brackets();
      node = {Syntax::Other, place, "a nominal type that is neither a record nor a union"};
    } else if (at(Kind::Upper) || accept("?")) {
      path();
      node = {Syntax::Other, place, "a record builder or an optional field"};
    } else {
      const Token& name = at(Kind::Number) ? take() : take(Kind::Lower, "a field's name");
      node = around(Syntax::Field, name.place, name.text, std::move(node));
      if (abuts("(")) node = {Syntax::Other, name.place, fmt::format("the method call `.{}(…)`", name.text)};
    }
  }
}

Node Parser::primary() {
  Node node{Syntax::Tuple, peek().place};
  if (at(Kind::Lower) || at(Kind::Upper)) return path();
  if (at(Kind::Number) || at(Kind::String) || at("-")) return literal();
  if (at(Kind::OtherString)) return {Syntax::Other, node.place, take().text};
  if (at("|")) return lambda();
  if (at("if")) return conditional();
  if (at("match")) return match();
  if (at("{")) return braces();
  if (accept("crash")) return around(Syntax::Crash, node.place, {}, expression());
  if (at("(") || at("[")) {
    const bool is_list = take().text == "[";
    sequence(is_list ? "]" : ")", node.parts, [&] {
      Node element = at("..") ? rest() : expression();
      return accept("as") ? Node{Syntax::Other, take().place, "a pattern with `as`"} : element;
    });
    if (is_list) node.kind = Syntax::List;
    if (!is_list && node.parts.empty()) reject(node.place, "expected an expression between the parentheses");
    return !is_list && node.parts.size() == 1 ? std::move(node.parts[0]) : std::move(node);
  }
  node = {Syntax::Other, node.place, fmt::format("`{}`", peek().text)};
  if (accept("for")) {
    pattern();
    expect("in");
    expression();
    expression();
  } else if (accept("while")) {
    expression();
    expression();
  } else if (accept("var")) {
    take(Kind::Lower, "a name");
  } else if (accept("return") || accept("dbg")) {
    expression();
  } else if (!accept("break") && !accept("...")) {
    unexpected("an expression");
  }
  return node;
}

Node Parser::literal() {
  Node node{at(Kind::String) ? Syntax::String : Syntax::Number, peek().place, accept("-") ? "-" : ""};
  node.text += take().text;
  if (abuts(".") && at(Kind::Upper, 1)) {
    take();
    const Token& suffix = take();
    node.parts.push_back({Syntax::Tag, suffix.place, suffix.text});
  }
  return node;
}

Node Parser::rest() {
  Node node{Syntax::Rest, take().place};
  if (accept("as")) node.text = take(Kind::Lower, "a name").text;
  return node;
}

Node Parser::lambda() {
  Node node{Syntax::Lambda, take().place};
  sequence("|", node.parts, [&] { return pattern(); });
  node.parts.push_back(expression());
  return node;
}

Node Parser::conditional() {
  Node node{Syntax::If, take().place};
  node.parts.push_back(expression());
  node.parts.push_back(expression());
  node.parts.push_back(accept("else") ? expression() : Node{Syntax::Record, node.place});
  return node;
}

Node Parser::match() {
  Node node{Syntax::Match, take().place};
  node.parts.push_back(expression());
  expect("{");
  do {
    const Place place = peek().place;
    Node either{Syntax::Either, place};
    do {
      either.parts.push_back(pattern());
    } while (accept("|"));
    Node arm = around(Syntax::Arm, place, {},
                      either.parts.size() == 1 ? std::move(either.parts[0]) : std::move(either));
    if (accept("if")) arm.parts.push_back(expression());
    expect("=>");
    arm.parts.insert(arm.parts.begin() + 1, expression());
    node.parts.push_back(std::move(arm));
    accept(",");
  } while (!accept("}"));
  return node;
}

/// `{ x : T` may start a record or a block, and only a block has a `=` of its own.
bool Parser::at_record() const {
  if (at("}", 1) || at("..", 1) || (at(Kind::Lower, 1) && at(",", 2))) return true;
  if (!at(Kind::Lower, 1) || !at(":", 2)) return false;
  for (size_t index = next_ + 1; index < peek().closer; index = std::max(index, tokens_[index].closer) + 1) {
    if (at("=", index - next_)) return false;
  }
  return true;
}

Node Parser::braces() {
  if (at_record()) return record();
  Node block{Syntax::Block, take().place};
  while (!accept("}")) block.parts.push_back(statement());
  const Node& last = block.parts.back();
  if (last.is(Syntax::Let) || last.is(Syntax::Annotation))
    block.parts.push_back({Syntax::Record, last.place});
  return block.parts.size() == 1 ? std::move(block.parts[0]) : std::move(block);
}

Node Parser::record() {
  Node node{Syntax::Record, take().place};
  sequence("}", node.parts, [&] {
    if (accept("..")) {
      Node base = at("}") || at(",") ? Node{Syntax::Wildcard, node.place} : expression();
      if (!node.parts.empty()) return Node{Syntax::Other, base.place, "the rest of a record"};
      node.kind = Syntax::Update;
      return base;
    }
    const Token& name = take(Kind::Lower, "a field's name");
    return around(Syntax::Entry, name.place, name.text,
                  accept(":") ? expression() : Node{Syntax::Name, name.place, name.text});
  });
  return node;
}

}  // namespace codex::roc::read
