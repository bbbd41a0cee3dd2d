#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "roc/read/lexer.h"
#include "roc/read/syntax.h"

namespace codex::roc::read {

/// Takes all of Roc, so that what the reader cannot use is told apart from what is broken.
class Parser {
 public:
  explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::vector<Node> module();
  Node expression(int min_power = 0);

 private:
  /// Counts levels of the tree while it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser), outer_(parser.depth_) { deepen(); }
    ~Nesting() { parser_.depth_ = outer_; }
    void deepen();

   private:
    Parser& parser_;
    uint32_t outer_;
  };

  const Token& peek(size_t ahead = 0) const;
  bool at(std::string_view symbol, size_t ahead = 0) const;
  bool at(Token::Kind kind, size_t ahead = 0) const { return peek(ahead).kind == kind; }
  /// At the symbol, with no space before it.
  bool abuts(std::string_view symbol) const { return at(symbol) && !peek().after_space; }
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  const Token& take();
  const Token& take(Token::Kind kind, std::string_view what);
  [[noreturn]] void unexpected(std::string_view wanted) const;
  void skip_brackets() { next_ = peek().closer + 1; }

  /// Items and commas, up to and with `closer`.
  template <class Item>
  void sequence(std::string_view closer, std::vector<Node>& items, const Item& item) {
    while (!accept(closer)) {
      items.push_back(item());
      if (!at(closer)) expect(",");
    }
  }

  Node statement();
  Node import();
  Node header();
  Node declaration();
  Node annotation();
  Node keyword_statement();

  Node path();
  Node type();
  Node type_atom();
  Node field_type();

  Node pattern();
  Node prefixed();
  Node postfixed();
  Node primary();
  Node literal();
  Node rest();
  Node lambda();
  Node conditional();
  Node match();
  Node braces();
  bool at_record() const;
  Node record();

  std::vector<Token> tokens_;
  size_t next_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace codex::roc::read
