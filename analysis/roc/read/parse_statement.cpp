#include <algorithm>

#include "base/format.h"
#include "base/size_limits.h"
#include "roc/read/parser.h"

namespace codex::roc::read {

using Kind = Token::Kind;

void Parser::Nesting::deepen() {
  if (++parser_.depth_ > kMaxNesting) refuse(parser_.peek().place, "this is nested too deeply to read");
}

const Token& Parser::peek(size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

bool Parser::at(std::string_view symbol, size_t ahead) const {
  return at(Kind::Symbol, ahead) && peek(ahead).text == symbol;
}

const Token& Parser::take() {
  const Token& token = peek();
  ++next_;
  return token;
}

const Token& Parser::take(Kind kind, std::string_view what) {
  if (!at(kind)) unexpected(what);
  return take();
}

bool Parser::accept(std::string_view symbol) {
  if (!at(symbol)) return false;
  ++next_;
  return true;
}

void Parser::expect(std::string_view symbol) {
  if (!accept(symbol)) unexpected(fmt::format("`{}`", symbol));
}

void Parser::unexpected(std::string_view wanted) const {
  const bool is_string = at(Kind::String) || at(Kind::OtherString);
  const std::string found = at(Kind::End) ? "the end of the file"
                            : is_string   ? "a string"
                                          : '`' + peek().text + '`';
  reject(peek().place, fmt::format("expected {}, but found {}", wanted, found));
}

std::vector<Node> Parser::module() {
  std::vector<Node> items;
  const std::string& first = peek().text;
  if (at(Kind::Lower) && (first == "app" || first == "platform" || first == "package" || first == "module" ||
                          first == "hosted")) {
    items.push_back(header());
  }
  while (!at(Kind::End)) {
    const bool has_keyword = at(Kind::Symbol);
    const Node& item = items.emplace_back(statement());
    const bool is_item = item.is(Syntax::Let) || item.is(Syntax::Annotation) || item.is(Syntax::Declaration);
    if (!is_item && !has_keyword) reject(item.place, "expected a definition, a type or an import");
  }
  return items;
}

Node Parser::header() {
  const Token& word = take();
  const auto at_section = [&] {
    return at(Kind::Lower) && (at("{", 1) || at("[", 1) || (peek().text == "targets" && at(":", 1)));
  };
  while (at("[") || at("{") || at(Kind::String) || at_section() || at(":")) {
    at("[") || at("{") ? skip_brackets() : static_cast<void>(take());
  }
  return {Syntax::Other, word.place, fmt::format("the `{}` header", word.text)};
}

Node Parser::statement() {
  const Nesting nesting(*this);
  if (at("import")) return import();
  if (at("var") || at("expect")) return keyword_statement();
  if (at(Kind::Lower) && at(":", 1)) return annotation();
  if (at(Kind::Upper)) {
    const size_t after = at("(", 1) ? peek(1).closer + 1 - next_ : 1;
    if (at(":", after) || at(":=", after) || at("::", after)) return declaration();
  }
  Node left = expression();
  if (!accept("=")) return left;
  Node let{Syntax::Let, left.place};
  let.parts.push_back(std::move(left));
  let.parts.push_back(expression());
  return let;
}

Node Parser::keyword_statement() {
  const Token& word = take();
  statement();
  return {Syntax::Other, word.place, fmt::format("`{}`", word.text)};
}

Node Parser::import() {
  Node node{Syntax::Import, take().place};
  if (at(Kind::String)) {
    take();
    expect("as");
    annotation();
    return {Syntax::Other, node.place, "the import of a file's contents"};
  }
  // A package or a folder may come before the module.
  while (at(".") || at("..") || at("/") || (at(Kind::Lower) && at(".", 1)) || (at(Kind::Upper) && at("/", 1)))
    node.text += take().text;
  if (!at(Kind::Upper)) unexpected("a module's name");
  node.text += path().text;
  const bool renames = accept("as");
  if (renames) take(Kind::Upper, "a module's name");
  if (at(Kind::Lower) && peek().text == "exposing") {
    take();
    if (!at("[")) unexpected("`[`");
    skip_brackets();
    node.parts.push_back({Syntax::Other, node.place, "`exposing`"});
  }
  if (renames) node.parts.push_back({Syntax::Other, node.place, "an import under another name"});
  return node;
}

Node Parser::declaration() {
  Node node{Syntax::Declaration, peek().place};
  node.parts.push_back(type_atom());
  node.text = take().text;
  node.parts.push_back(type());
  if (accept("where")) {
    if (!at("[")) unexpected("`[`");
    skip_brackets();
    node.parts.back() = {Syntax::Other, node.place, "a constraint on a type's parameter"};
  }
  if (at(".") && at("{", 1)) {
    next_ += 2;
    while (!accept("}")) node.parts.push_back(statement());
  }
  return node;
}

Node Parser::annotation() {
  const Token& name = take(Kind::Lower, "a name");
  Node node{Syntax::Annotation, name.place, name.text};
  expect(":");
  node.parts.push_back(type());
  if (!accept("where")) return node;
  expect("[");
  sequence("]", node.parts, [&] {
    Node constraint{Syntax::Entry, peek().place, take(Kind::Lower, "a type variable").text + '.'};
    expect(".");
    constraint.text += path().text;
    if (accept(":")) constraint.parts.push_back(type());
    return constraint;
  });
  return node;
}

Node Parser::path() {
  if (!at(Kind::Upper) && !at(Kind::Lower)) unexpected("a name");
  Node node{Syntax::Tag, peek().place};
  while (at(Kind::Upper) && at(".", 1) && (at(Kind::Upper, 2) || at(Kind::Lower, 2))) {
    node.text += take().text;
    node.text += take().text;
  }
  if (at(Kind::Lower)) node.kind = peek().text == "_" ? Syntax::Wildcard : Syntax::Name;
  node.text += take().text;
  return node;
}

/// A comma continues the type only if an arrow follows the list that it starts.
Node Parser::type() {
  const Nesting nesting(*this);
  Node function{Syntax::Function, peek().place};
  function.parts.push_back(type_atom());
  size_t ahead = 0;
  while (at(",", ahead) || at(".", ahead) || at(Kind::Upper, ahead) || at(Kind::Lower, ahead) ||
         peek(ahead).closer != 0) {
    ahead = peek(ahead).closer != 0 ? peek(ahead).closer + 1 - next_ : ahead + 1;
  }
  if (at("->", ahead) || at("=>", ahead)) {
    while (accept(",") && !at("->") && !at("=>")) function.parts.push_back(type_atom());
  }
  if (!at("->") && !at("=>")) return std::move(function.parts[0]);
  if (function.parts[0].is(Syntax::Tuple) && function.parts[0].parts.empty()) function.parts.clear();
  function.text = take().text;
  function.parts.push_back(type_atom());
  if (at("->") || at("=>")) unexpected("parentheses around the function that is returned");
  return function;
}

Node Parser::type_atom() {
  const Nesting nesting(*this);
  Node node{Syntax::Tuple, peek().place};
  if (accept("(")) {
    sequence(")", node.parts, [&] { return type(); });
    if (node.parts.size() == 1) return std::move(node.parts[0]);
  } else if (accept("{")) {
    node.kind = Syntax::Record;
    sequence("}", node.parts, [&] { return field_type(); });
  } else if (accept("[")) {
    node.kind = Syntax::List;
    sequence("]", node.parts, [&] { return type_atom(); });
  } else if (accept("..")) {
    if (!at("]") && !at("}") && !at(",")) type_atom();
    return {Syntax::Other, node.place, "an open record or union"};
  } else {
    if (!at(Kind::Upper) && !at(Kind::Lower)) unexpected("a type");
    node = path();
    if (node.is(Syntax::Tag) && abuts("(")) {
      take();
      sequence(")", node.parts, [&] { return type(); });
    }
  }
  return node;
}

Node Parser::field_type() {
  if (at("..")) return type_atom();
  const Token& name = take(Kind::Lower, "a field's name");
  Node entry{Syntax::Entry, name.place, name.text};
  const bool is_optional = accept("?:");
  if (!is_optional) expect(":");
  entry.parts.push_back(type());
  const bool has_default = accept("??");
  if (has_default) expression();
  return is_optional || has_default ? Node{Syntax::Other, name.place, "a field that may be left out"} : entry;
}

std::vector<Node> parse_module(std::string_view text, uint32_t file) {
  return Parser(tokenize(text, file)).module();
}

Node parse_expression(std::string_view text) { return Parser(tokenize(text, 0)).expression(); }

}  // namespace codex::roc::read
