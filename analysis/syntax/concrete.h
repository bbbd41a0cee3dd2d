#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace codex::syntax {

// The named nodes of grammar/grammar.js that lowering tells apart.
// clang-format off
#define CODEX_RULES(X) \
  X(StrayLine, stray_line) X(Chapter, chapter) X(Section, section) X(Page, page) X(Cites, cites) \
  X(Quotes, quotes) X(Trusting, trusting) X(Grounds, grounds) X(Conversion, conversion) \
  X(TypeDeclaration, type_declaration) X(RecordBody, record_body) X(UnitBody, unit_body) \
  X(FamilyBody, family_body) X(Effect, effect_declaration) X(Class, class_declaration) \
  X(Instance, instance_declaration) X(Signature, signature) X(Definition, definition) X(Punctual, punctual) \
  X(CostBound, cost_bound) X(Parameter, parameter) X(FunctionType, function_type) \
  X(ConstrainedType, constrained_type) X(EqualityType, equality_type) X(EffectType, effect_type) \
  X(EffectRow, effect_row) X(ForallType, forall_type) X(LinearType, linear_type) \
  X(BoundedType, bounded_type) X(TypeArithmetic, type_arithmetic) X(TypeApplication, type_application) \
  X(ParenthesizedType, parenthesized_type) X(NegativeNumber, negative_number) X(Application, application) \
  X(Binary, binary_expression) X(Negation, negation) X(Not, not_expression) \
  X(Parenthesized, parenthesized_expression) X(List, list) X(Record, record) X(Revised, revised_expression) \
  X(Field, field_expression) X(Selector, selector) X(Store, field_store) X(If, if_expression) \
  X(Let, let_expression) X(Binding, binding) X(Sequence, sequence) X(When, when_expression) \
  X(Induction, induction_expression) X(Arm, arm) X(Guard, guard) X(Lambda, lambda) X(For, for_expression) \
  X(Lazy, lazy_expression) X(Act, act_block) X(Bind, bind) X(Try, try_expression) X(Fallback, fallback) \
  X(Failure, failure) X(Handler, handler) X(Timeout, timeout_expression) X(Wildcard, wildcard) \
  X(ConstructorPattern, constructor_pattern) X(TuplePattern, tuple_pattern) X(VectorPattern, vector_pattern) \
  X(Integer, integer) X(Real, real) X(Text, text) X(Character, character) X(Boolean, boolean) \
  X(Identifier, identifier) X(TypeIdentifier, type_identifier)
// clang-format on

enum class Rule : uint8_t {
  None,     ///< Past the last child.
  Token,    ///< A keyword or punctuation.
  Missing,  ///< Something required that was not written.
  TooDeep,  ///< A subtree past `kMaxNesting`, without its children.
  Other,
#define X(rule, name) rule,
  CODEX_RULES(X)
#undef X
};

/// In preorder, so a node's first child follows it.
struct ConcreteNode {
  Rule rule = Rule::None;
  Span span;
  uint32_t after = 0;  ///< The index past its descendants.
};

/// tree-sitter's tree of one text, copied flat and without its prose.
struct ConcreteTree {
  std::vector<ConcreteNode> nodes;
  /// Where tree-sitter first skipped or invented a token. The real mistake is there or later.
  std::optional<uint32_t> first_error;
  std::optional<Span> too_deep;
};

ConcreteTree parse_concrete(std::string_view text);

/// A node, and a cursor over its children.
class Concrete {
 public:
  explicit Concrete(const ConcreteTree& tree) : Concrete(tree.nodes.data(), 0) {}

  Rule rule() const { return rule_; }
  Span span() const { return span_; }
  bool is(Rule wanted) const { return rule_ == wanted; }
  bool is_absent() const { return rule_ == Rule::None || rule_ == Rule::Missing; }

  bool done() const { return next_ == end_; }
  Rule next_rule() const { return done() ? Rule::None : nodes_[next_].rule; }
  Concrete peek() const { return done() ? Concrete(span_.end) : Concrete(nodes_, next_); }
  Concrete take() {
    const Concrete child = peek();
    if (!done()) next_ = nodes_[next_].after;
    return child;
  }
  /// Passes keywords and punctuation, and says whether any other child is left.
  bool more() {
    while (next_rule() == Rule::Token) take();
    return !done();
  }
  /// As `more`, but stops at a closer that is missing.
  bool more_written() { return more() && next_rule() != Rule::Missing; }

 private:
  Concrete(const ConcreteNode* nodes, uint32_t index)
      : nodes_(nodes),
        next_(index + 1),
        end_(nodes[index].after),
        span_(nodes[index].span),
        rule_(nodes[index].rule) {}
  explicit Concrete(uint32_t offset) : span_{offset, offset} {}

  const ConcreteNode* nodes_ = nullptr;
  uint32_t next_ = 0;
  uint32_t end_ = 0;
  Span span_;
  Rule rule_ = Rule::None;
};

}  // namespace codex::syntax
