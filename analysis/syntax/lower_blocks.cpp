#include "base/format.h"
#include "syntax/lowering.h"

namespace codex::syntax {

NodeId Lowering::conditional(Concrete node) {
  node.take();
  const NodeId condition = expression(node.take());
  expect(node, "`then`", Code::IfNoThen);
  const NodeId yes = expression(node.take());
  expect(node, "`else`", Code::IfNoElse);
  return make(Kind::If, node.span(), {condition, yes, expression(node.take())});
}

NodeId Lowering::let(Concrete node) {
  const size_t start = mark();
  node.take();
  while (node.next_rule() == Rule::Binding) {
    Concrete binding = node.take();
    const Concrete target = binding.take();
    const NodeId bound =
        target.is(Rule::TuplePattern) ? pattern(target) : binder(target, "a variable's name", Code::LetNoIn);
    // A name on a later line with no `=` is the body, which lacks its `in`.
    if (mark() > start && binding.next_rule() == Rule::Missing) expected(target, "`in`", Code::LetNoIn);
    expect(binding, "`=`");
    push(make(Kind::Binding, binding.span(), {bound, expression_on_line(binding.take(), Code::LetNoIn)}));
    take_token(node, ",");
  }
  expect(node, mark() > start ? "`in`" : "a name and its value", Code::LetNoIn);
  push(expression(node.take()));
  return finish(start, Kind::Let, node.span());
}

NodeId Lowering::sequence(Concrete node) {
  const size_t start = mark();
  const Span span = node.span();
  for (; node.is(Rule::Sequence); node = node.take()) {
    push(expression(node.take()));
    take_token(node, "in");
  }
  push(expression(node));
  return finish(start, Kind::Sequence, span);
}

NodeId Lowering::match(Kind kind, Concrete node) {
  const size_t start = mark();
  node.more();
  push(expression_on_line(node.take()));
  while (node.next_rule() == Rule::Arm) push(arm(node.take()));
  expect_closer(node, "`is` and a pattern");
  return finish(start, mark() == start + 1 ? Kind::Error : kind, node.span());
}

NodeId Lowering::arm(Concrete node) {
  const size_t start = mark();
  node.take();
  Span patterns = node.peek().span();
  do {
    const Concrete next = node.take();
    patterns.end = next.span().end;
    push(next.is_absent() ? expected(next, "a pattern", Code::MatchNoArrow) : pattern(next));
  } while (take_token(node, "|"));
  if (mark() > start + 1) push(finish(start, Kind::Alternatives, patterns));
  NodeId guard = 0;
  if (node.next_rule() == Rule::Guard) {
    Concrete written = node.take();
    written.take();
    guard = expression_on_line(written.take());
  }
  push(guard);
  expect(node, "`->`", Code::MatchNoArrow);
  push(expression(node.take()));
  return finish(start, Kind::Arm, node.span());
}

NodeId Lowering::pattern(Concrete node) {
  const Span span = node.span();
  switch (node.rule()) {
    case Rule::Wildcard: return make(Kind::Wildcard, span);
    case Rule::Identifier:
      return source(span) == "_" ? make(Kind::Wildcard, span)
                                 : leaf(Kind::Binder, new_name(node, "a variable's name"));
    case Rule::TuplePattern: return pattern_list(Kind::TuplePattern, node, "`)`");
    case Rule::VectorPattern:
      if (source(node.take()) != "Vector") expected(node.peek(), "`->`", Code::MatchNoArrow);
      return pattern_list(Kind::VectorPattern, node, "`]`");
    case Rule::NegativeNumber:
      report(Code::MatchNoArrow, span,
             fmt::format("A pattern cannot be negative; write a guard, as in `is n when n == {}`",
                         source(span)));
      return literal(node);
    case Rule::ConstructorPattern: {
      const size_t start = mark();
      const Spelled constructor_name = spelled(node.take().span());
      while (!node.done()) {
        const Concrete written = node.take();
        const Node part = item_.node(pattern(written));
        if (part.span() == written.span() && part.is(Kind::TuplePattern)) {
          fail(Code::ExpectedTokenKind, part.span(),
               fmt::format("Each field has its own parentheses; a tuple in one field is `({})`",
                           part.source()));
        }
        push(part.id());
      }
      return finish(start, Kind::ConstructorPattern, span, constructor_name);
    }
    default: return node.is_absent() ? expected(node, "a pattern") : literal(node);
  }
}

NodeId Lowering::pattern_list(Kind kind, Concrete node, std::string_view closer) {
  node.take();
  const NodeId first = pattern(node.take());
  const size_t start = mark();
  push(first);
  while (take_token(node, ",")) push(pattern(node.take()));
  expect(node, closer);
  if (kind != Kind::TuplePattern || mark() > start + 1) return finish(start, kind, node.span());
  pending_.pop_back();
  return first;
}

NodeId Lowering::lambda(Concrete node) {
  const size_t start = mark();
  node.take();
  while (node.next_rule() == Rule::Identifier) push(binder(node.take(), "a parameter's name"));
  const NodeId binders = group(start, node.peek().span());
  expect(node, "`->`");
  return make(Kind::Lambda, node.span(), {binders, expression(node.take())});
}

NodeId Lowering::comprehension(Concrete node) {
  node.take();
  const NodeId element = leaf(Kind::Binder, new_name(node.take(), "a variable's name"));
  expect(node, "`in`");
  const NodeId elements = expression_on_line(node.take());
  expect(node, "`->`");
  return make(Kind::For, node.span(), {element, elements, expression_on_line(node.take())});
}

NodeId Lowering::statements(Concrete& node, Span span) {
  const size_t start = mark();
  while (node.next_rule() > Rule::Missing && node.next_rule() != Rule::Fallback &&
         node.next_rule() != Rule::Failure) {
    Concrete statement = node.take();
    if (statement.is(Rule::Bind)) {
      const NodeId bound = binder(statement.take(), "a variable's name", Code::IrError);
      statement.take();
      push(make(Kind::Bind, statement.span(), {bound, expression_on_line(statement.take())}));
    } else {
      push(expression(statement));
    }
  }
  return finish(start, Kind::Act, span);
}

NodeId Lowering::act(Concrete node) {
  node.take();
  const Node block = item_.node(statements(node, node.span()));
  expect(node, "`end` to close the `act`");
  if (block.size() == 0) fail(Code::EmptyAct, block.span(), "An `act` needs at least one statement");
  for (const Node statement : block.children(0, 1)) {
    if (is_literal(statement) && !statement.source().starts_with('-')) {
      report(Code::DiscardedLiteralStatement, statement.span(),
             "This value is thrown away: only the last statement of an `act` may be a bare literal");
    }
  }
  return block.size() == 0 ? make(Kind::Error, block.span()) : block.id();
}

NodeId Lowering::attempt(Concrete node) {
  const size_t start = mark();
  node.take();
  push(literal(node.take()));
  expect(node, "`times`", Code::EmptyAct);
  const NodeId tried = statements(node, node.peek().span());
  item_.nodes[tried].span.end = std::max(item_.nodes[tried].span.end, item_.node(tried).last().span().end);
  push(tried);
  for (const Rule rule : {Rule::Fallback, Rule::Failure}) {
    if (node.next_rule() != rule) {
      push(0);
      continue;
    }
    Concrete part = node.take();
    part.take();
    if (rule == Rule::Fallback) expect(part, "`back to`", Code::EmptyAct);
    expect(part, rule == Rule::Fallback ? "`to`" : "`failure`", Code::EmptyAct);
    push(statements(part, part.span()));
  }
  expect(node, "`end` to close the `trying`");
  return finish(start, Kind::Try, node.span());
}

NodeId Lowering::handler(Concrete node) {
  const size_t start = mark();
  node.take();
  const Spelled handled = name(node.take(), "the name of an effect");
  push(expression_on_line(node.take()));
  while (!node.done()) {
    Concrete clause = node.take();
    const Spelled operation = name(clause.take(), "an operation");
    if (clause.next_rule() != Rule::Parameter)
      expected(clause.peek(), "the operation's parameters and `(resume)`");
    const NodeId binders = parameters(clause, true);
    expect(clause, "`=`");
    push(make(Kind::Clause, clause.span(), {binders, expression(clause.take())}, operation));
  }
  return finish(start, handled.name ? Kind::Handle : Kind::Error, node.span(), handled);
}

NodeId Lowering::timeout(Concrete node) {
  node.take();
  const NodeId limit = expression(node.take());
  const Concrete row = node.take();
  if (row.is_absent()) expected(row, "effects in brackets");
  const size_t start = mark();
  push_labels(row);
  const NodeId labels = group(start, row.span());
  return make(Kind::Timeout, node.span(), {limit, labels, expression_on_line(node.take())});
}

}  // namespace codex::syntax
