#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/codes.h"
#include "syntax/ast.h"
#include "syntax/concrete.h"
#include "syntax/lines.h"

namespace codex::syntax {

/// A name and where it is written. Empty if it is missing.
struct Spelled {
  Name name;
  Span span;
};

/// Turns one item's concrete tree into its nodes, and names the mistakes that the grammar lets through.
/// The tree may be of a start of `item.text`, or of a copy with part blanked out.
class Lowering {
 public:
  explicit Lowering(Item& item) : item_(item), text_(item.text) {}

  /// `unparsed` is the first token that the tree leaves out.
  void lower(const ConcreteTree& tree, std::optional<Span> unparsed);

 private:
  // lowering.cpp: making nodes and reporting.
  std::string_view source(Span span) const { return slice(text_, span); }
  std::string_view source(const Concrete& node) const { return source(node.span()); }
  bool take_token(Concrete& node, std::string_view spelling) const;
  bool spans_lines(uint32_t from, uint32_t to) const;
  /// Children go on a stack; `finish` makes a node of those above `mark`.
  size_t mark() const { return pending_.size(); }
  void push(NodeId child) { pending_.push_back(child); }
  NodeId finish(size_t mark, Kind kind, Span span, Spelled name = {});
  NodeId make(Kind kind, Span span, std::initializer_list<NodeId> children = {}, Spelled name = {});
  NodeId group(size_t mark, Span fallback);
  NodeId leaf(Kind kind, Spelled name) { return make(name.name ? kind : Kind::Error, name.span, {}, name); }
  Spelled spelled(Span span) const { return {Name::of(source(span)), span}; }
  Spelled name(const Concrete& node, std::string_view what);
  /// As `name`, for one that may not be a keyword.
  Spelled new_name(const Concrete& node, std::string_view what);
  Spelled field_name(const Concrete& node);
  /// A Binder outside a pattern, where `_` is no name.
  NodeId binder(const Concrete& node, std::string_view what, Code code = Code::ExpectedTokenKind);
  void report(Code code, Span span, std::string message, std::vector<Fix> fixes = {});
  /// For a mistake that leaves the rest in doubt. Only an item's first is reported.
  void fail(Code code, Span span, std::string message, std::vector<Fix> fixes = {});
  NodeId expected(const Concrete& missing, std::string_view what, Code code = Code::ExpectedTokenKind);
  /// Takes a child that must be the token `what`.
  void expect(Concrete& node, std::string_view what, Code code = Code::ExpectedTokenKind);
  /// Passes a list's closing token, if `more_written` has not.
  void expect_closer(Concrete& node, std::string_view what, Code code = Code::ExpectedTokenKind);
  static Fix replace(std::string title, Span span, std::string text);

  // lower_items.cpp
  NodeId root(Concrete& file);
  void reject_leftover(Span leftover);
  bool passes_as_prose(Span leftover);
  NodeId header(Kind kind, Concrete node);
  NodeId page(const Concrete& node);
  Spelled title(const Concrete& node);
  NodeId cites(Concrete node);
  NodeId quotes(Concrete node);
  NodeId trusting(Concrete node);
  NodeId conversion(Concrete node);
  NodeId definition(Concrete node, Concrete* siblings);
  void push_annotations(Concrete& node);
  /// Only a clause and an instance's method take `_` for a parameter.
  NodeId parameters(Concrete& node, bool takes_wildcard = false);
  NodeId body(const Concrete& node, uint32_t name_offset);
  void reject_outdented_operators(Concrete node, uint32_t indent);

  // lower_declarations.cpp
  NodeId type_declaration(Concrete node);
  NodeId field_declarations(Concrete node);
  NodeId constructors(Concrete node);
  NodeId constructor(Concrete node);
  NodeId derived(Concrete node);
  void push_family(Concrete node);
  void push_signatures(Concrete& node);
  NodeId effect(Concrete node);
  NodeId class_declaration(Concrete node);
  NodeId instance(Concrete node);

  // lower_types.cpp
  NodeId type(Concrete node);
  NodeId missing_type(const Concrete& node);
  /// Pushes the parts of `A, B -> C`, and says whether there was an arrow.
  bool push_type_chain(Concrete node);
  NodeId parenthesized_type(Concrete node);
  NodeId type_application(Concrete node);
  NodeId bounded_type(Concrete node);
  NodeId forall_type(Concrete node);
  /// Of `C a => D b => T`, gives the group of constraints and leaves T in `node`.
  NodeId constraints(Concrete& node);
  void push_constraint(NodeId written);
  /// Pushes the labels and gives the row variable.
  Spelled push_labels(Concrete row);

  // lower_expressions.cpp
  NodeId expression(Concrete node);
  /// For the places where Cobblestone does not look past the end of the line.
  NodeId expression_on_line(const Concrete& node, Code code = Code::IrError);
  NodeId application(Concrete node);
  NodeId finish_application(size_t start, Span span);
  NodeId binary(Concrete node);
  NodeId with_operator(NodeId node, const Concrete& token);
  NodeId negation(Concrete node);
  NodeId parenthesized(Concrete node);
  NodeId list(Concrete node);
  void push_field_values(Concrete& node);
  NodeId field(Concrete node, Concrete* store);
  NodeId selector(Concrete node);

  // lower_blocks.cpp
  NodeId conditional(Concrete node);
  NodeId let(Concrete node);
  NodeId sequence(Concrete node);
  NodeId match(Kind kind, Concrete node);
  NodeId arm(Concrete node);
  NodeId pattern(Concrete node);
  NodeId pattern_list(Kind kind, Concrete node, std::string_view closer);
  NodeId lambda(Concrete node);
  NodeId comprehension(Concrete node);
  NodeId statements(Concrete& node, Span span);
  NodeId act(Concrete node);
  NodeId attempt(Concrete node);
  NodeId handler(Concrete node);
  NodeId timeout(Concrete node);

  // lower_literals.cpp
  NodeId literal(Concrete node);
  /// `digits` is the number's token, and `span` takes in any minus sign.
  NodeId number(Rule rule, Span digits, Span span);
  NodeId number_node(Kind kind, Span span, int64_t value);
  std::string unescaped(Span inside);
  NodeId text_literal(Span span);
  NodeId character_literal(Span span);

  Item& item_;
  std::string_view text_;
  std::vector<NodeId> pending_;
  uint32_t parentheses_ = 0;
  bool failed_ = false;
  bool in_indented_prose_ = false;
};

}  // namespace codex::syntax
