#include <algorithm>
#include <limits>

#include "base/format.h"
#include "syntax/lowering.h"

namespace codex::syntax {
namespace {

template <class... Widths>
bool is_range_of_one_of(int64_t low, int64_t high) {
  return ((low == std::numeric_limits<Widths>::min() && high == std::numeric_limits<Widths>::max()) || ...);
}

bool is_real_mode(std::string_view word) {
  return word == "approximate" || word == "trapping" || word == "saturating";
}

}  // namespace

NodeId Lowering::type(Concrete node) {
  const Span span = node.span();
  const size_t start = mark();
  switch (node.rule()) {
    case Rule::Identifier:
    case Rule::TypeIdentifier: return leaf(Kind::TypeName, spelled(span));
    case Rule::TypeApplication: return type_application(node);
    case Rule::ParenthesizedType: return parenthesized_type(node);
    case Rule::BoundedType: return bounded_type(node);
    case Rule::ForallType: return forall_type(node);
    case Rule::FunctionType: push_type_chain(node); return finish(start, Kind::Function, span);
    case Rule::ConstrainedType: {
      const NodeId needs = constraints(node);
      return make(Kind::Constrained, span, {needs, type(node)});
    }
    case Rule::EffectType: {
      const Concrete row = node.take();
      const Spelled variable = push_labels(row);
      const NodeId labels = group(start, row.span());
      return make(Kind::Effectful, span, {labels, type(node.take())}, variable);
    }
    case Rule::LinearType: {
      const bool is_mutable = source(node.take()) == "mutable";
      const NodeId id = make(Kind::Linear, span, {type(node.take())});
      if (is_mutable) item_.nodes[id].flags = kMutable;
      return id;
    }
    case Rule::EqualityType:
    case Rule::TypeArithmetic: {
      const NodeId left = type(node.take());
      const Concrete token = node.take();
      const NodeId right = type(node.take());
      return node.is(Rule::EqualityType) ? make(Kind::Equality, span, {left, right})
                                         : with_operator(make(Kind::Binary, span, {left, right}), token);
    }
    default: return node.is_absent() ? missing_type(node) : literal(node);
  }
}

NodeId Lowering::missing_type(const Concrete& node) {
  const Span before = token_before(text_, node.span().begin);
  const Span next = token_after(text_, node.span().begin);
  const bool is_a_type =
      next.size() > 0 && (is_capital(text_[next.begin]) || source(next) == "(" || source(next) == "[");
  if ((source(before) == "->" || source(before) == ",") && is_a_type) {
    fail(Code::SignatureContinuationNotDeeper, before,
         fmt::format("A type goes on after `{}` only on a line indented further than its first",
                     source(before)),
         {replace("Indent the next line", {next.begin, next.begin}, "  ")});
  }
  return expected(node, "a type");
}

bool Lowering::push_type_chain(Concrete node) {
  std::optional<Span> arrow;
  for (; node.is(Rule::FunctionType); node = node.take()) {
    push(type(node.take()));
    const Concrete separator = node.take();
    if (arrow) {
      report(Code::ChainedArrowType, *arrow,
             "A function type has one arrow, after its last parameter: `A, B -> C`",
             {replace("Write a comma", {token_before(text_, arrow->begin).end, arrow->end}, ",")});
      push_type_chain(node.take());
      return true;
    }
    if (source(separator) == "->") arrow = separator.span();
  }
  push(type(node));
  return arrow.has_value();
}

NodeId Lowering::parenthesized_type(Concrete node) {
  node.take();
  const Concrete inner = node.take();
  NodeId id = 0;
  if (inner.is(Rule::FunctionType)) {
    const size_t start = mark();
    id = push_type_chain(inner) ? finish(start, Kind::Function, inner.span())
                                : finish(start, Kind::TupleType, node.span());
  } else {
    id = type(inner);
  }
  expect(node, "`)`");
  return id;
}

NodeId Lowering::type_application(Concrete node) {
  const size_t start = mark();
  const Concrete head = node.take();
  if (source(head) == "Integer" && source(node.peek()) == "wrapping") {
    return make(Kind::Bounded, node.span(), {type(head), 0, 0}, spelled(node.take().span()));
  }
  if (source(head) == "Real" && is_real_mode(source(node.peek()))) {
    while (!node.done()) push(leaf(Kind::Word, spelled(node.take().span())));
    return finish(start, Kind::RealType, node.span());
  }
  push(type(head));
  while (!node.done()) push(type(node.take()));
  return finish(start, Kind::TypeApply, node.span());
}

NodeId Lowering::bounded_type(Concrete node) {
  const NodeId base = type(node.take());
  node.take();
  const Node low = item_.node(literal(node.take()));
  expect(node, "`and`");
  const Node high = item_.node(literal(node.take()));
  const Spelled mode = spelled(node.take().span());
  if (!low.is(Kind::Integer) || !high.is(Kind::Integer)) {
    fail(Code::ExpectedTokenKind, node.span(), "Both bounds are whole numbers");
    return base;
  }
  if (mode.name.is("wrapping")) {
    if (!is_range_of_one_of<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t>(low.integer(),
                                                                                            high.integer())) {
      report(Code::WrappingBandNotHwWidth, mode.span,
             fmt::format(
                 "{} to {} is not the whole range of 8, 16, 32 or 64 bits, so it cannot wrap; widen it, or "
                 "write `clamping`",
                 low.integer(), high.integer()));
    }
  } else if (mode.name && !mode.name.is("clamping") && !mode.name.is("error")) {
    fail(Code::ExpectedTokenKind, mode.span,
         fmt::format("Expected `wrapping`, `clamping` or `error`, but found `{}`", mode.name));
  }
  return make(Kind::Bounded, node.span(), {base, low.id(), high.id()}, mode);
}

NodeId Lowering::forall_type(Concrete node) {
  node.take();
  Concrete parameter = node.take();
  if (parameter.is_absent()) return expected(parameter, "`(name : Type)`");
  parameter.take();
  const Spelled variable = new_name(parameter.take(), "a variable's name");
  expect(parameter, "`:`");
  const NodeId bound = make(Kind::Binder, variable.span, {type(parameter.take())}, variable);
  expect(parameter, "`)`");
  expect(node, "`,`");
  return make(Kind::ForAll, node.span(), {bound, type(node.take())});
}

NodeId Lowering::constraints(Concrete& node) {
  const size_t start = mark();
  const Span span = node.span();
  for (; node.is(Rule::ConstrainedType); node = node.take()) {
    push_constraint(type(node.take()));
    node.take();
  }
  return group(start, span);
}

void Lowering::push_constraint(NodeId written) {
  const Node node = item_.node(written);
  if (node.is(Kind::TupleType)) {
    for (const Node part : node.children()) push_constraint(part.id());
  } else if (node.is(Kind::TypeApply) && node[0].is(Kind::TypeName)) {
    push(make(Kind::Constraint, node.span(), {node[1].id()}, {node[0].name(), node[0].span()}));
  } else {
    fail(Code::ExpectedTokenKind, node.span(), "Before `=>` stand a class and a type, as in `Eq a`");
  }
}

Spelled Lowering::push_labels(Concrete row) {
  Spelled variable;
  // A row that is not closed runs on into the body, whose names are no row variables.
  const bool runs_on = row.is(Rule::EffectRow) && !source(row).ends_with(']');
  while (row.more_written()) {
    Concrete label = row.take();
    const Concrete first = label.take();
    Span span = first.span();
    while (take_token(label, ".")) span.end = name(label.take(), "the name of an effect").span.end;
    const NodeId scope = label.done() ? 0 : literal(label.take());
    if (!first.is(Rule::Identifier)) {
      push(make(Kind::Label, label.span(), {scope}, spelled(span)));
    } else if (runs_on) {
      continue;
    } else if (label.span() != first.span()) {
      report(Code::RowTailDecorated, label.span(),
             fmt::format("`{}` is a row variable, so it takes no {}", source(first),
                         scope != 0 ? "scope" : "dotted part"));
    } else if (variable.name) {
      report(Code::RowTwoTails, span, fmt::format("This row already has a variable, `{}`", variable.name));
    } else {
      variable = spelled(span);
    }
  }
  expect_closer(row, "`]`");
  return variable;
}

}  // namespace codex::syntax
