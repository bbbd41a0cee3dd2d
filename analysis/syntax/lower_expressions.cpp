#include <algorithm>
#include <array>

#include "base/format.h"
#include "syntax/lowering.h"

namespace codex::syntax {
namespace {

struct Operator {
  std::string_view spelling;
  Op op;
  /// For another language's operator, what Codex has.
  std::string_view instead = {};
};

constexpr auto kOperators = std::to_array<Operator>({
    {"&", Op::Ampersand},
    {"+", Op::Add},
    {"==", Op::Equal},
    {"-", Op::Subtract},
    {"*", Op::Multiply},
    {"/", Op::Divide},
    {"<", Op::Less},
    {">", Op::Greater},
    {">=", Op::GreaterEqual},
    {"<=", Op::LessEqual},
    {"/=", Op::NotEqual},
    {"|", Op::Bar},
    {"^", Op::Power},
    {"~", Op::ApproxEqual},
    {"~0", Op::ApproxExact},
    {"===", Op::DefinedEqual},
    {"::", Op::Cons},
    {"|>", Op::Pipe},
    {"and", Op::And},
    {"or", Op::Or},
    {"xor", Op::Xor},
    {"++", Op::Ampersand, "&"},
    {"&&", Op::Ampersand, "&"},
    {"||", Op::Bar, "|"},
    {"!=", Op::NotEqual, "/="},
});

/// The grammar reads a keyword as a name where the keyword cannot stand.
bool continues_a_form(std::string_view word) {
  return word == "in" || word == "then" || word == "else" || word == "is";
}

bool starts_a_value(std::string_view token) {
  return token == "True" || token == "False" ||
         (!token.empty() &&
          (is_digit(token[0]) || std::string_view("([\"'#").find(token[0]) != std::string_view::npos));
}

}  // namespace

NodeId Lowering::expression(Concrete node) {
  const Span span = node.span();
  switch (node.rule()) {
    case Rule::Identifier:
      if (continues_a_form(source(span)))
        fail(Code::IrError, span, fmt::format("`{}` has nothing here to belong to", source(span)));
      [[fallthrough]];
    case Rule::TypeIdentifier: return leaf(Kind::Variable, spelled(span));
    case Rule::Integer:
    case Rule::Real:
    case Rule::Text:
    case Rule::Character:
    case Rule::Boolean: return literal(node);
    case Rule::Application: return application(node);
    case Rule::Binary: return binary(node);
    case Rule::Negation: return negation(node);
    case Rule::Parenthesized: return parenthesized(node);
    case Rule::List: return list(node);
    case Rule::Field: return field(node, nullptr);
    case Rule::Store: return field(node.take(), &node);
    case Rule::Selector: return selector(node);
    case Rule::If: return conditional(node);
    case Rule::Let: return let(node);
    case Rule::Sequence: return sequence(node);
    case Rule::When: return match(Kind::When, node);
    case Rule::Induction: return match(Kind::Induction, node);
    case Rule::Lambda: return lambda(node);
    case Rule::For: return comprehension(node);
    case Rule::Act: return act(node);
    case Rule::Try: return attempt(node);
    case Rule::Handler: return handler(node);
    case Rule::Timeout: return timeout(node);
    case Rule::Not:
    case Rule::Lazy:
      node.take();
      return make(node.is(Rule::Not) ? Kind::Not : Kind::Lazy, span, {expression(node.take())});
    case Rule::Record: {
      const size_t start = mark();
      const Spelled type_name = spelled(node.take().span());
      push_field_values(node);
      return finish(start, Kind::Record, span, type_name);
    }
    case Rule::Revised: {
      const size_t start = mark();
      push(expression(node.take()));
      node.take();
      push_field_values(node);
      return finish(start, Kind::Revised, span);
    }
    default: return expected(node, "an expression");
  }
}

NodeId Lowering::expression_on_line(const Concrete& node, Code code) {
  const uint32_t begin = node.span().begin;
  const size_t last = text_.substr(0, begin).find_last_not_of(' ');
  if (!node.is_absent() && last != std::string_view::npos && text_[last] == '\n') {
    const Span before = token_before(text_, begin);
    const Span gap{before.end, begin};
    fail(code, before, fmt::format("Expected an expression after `{}`, on the same line", source(before)),
         holds_prose(text_, gap) ? std::vector<Fix>{} : std::vector{replace("Join the lines", gap, " ")});
  }
  return expression(node);
}

NodeId Lowering::application(Concrete node) {
  const size_t start = mark();
  while (!node.done()) push(expression(node.take()));
  const uint32_t end = node.span().end;
  const Span next = token_after(text_, end);
  if (starts_a_value(source(next)) && spans_lines(end, next.begin) &&
      line_around(text_, next.begin).indent > line_around(text_, end).indent &&
      !holds_prose(text_, {end, next.begin})) {
    fail(Code::MultilineApplication, next,
         "A call ends with its line, so this is no argument; join the lines, or put the call in parentheses");
  }
  return finish_application(start, node.span());
}

// A literal or a list takes no `.field` or `revised`, so in `list-at points 0 .x` the whole call does.
NodeId Lowering::finish_application(size_t start, Span span) {
  const NodeId outermost = pending_.back();
  std::vector<NodeId> suffixes;
  Node receiver = item_.node(outermost);
  for (; receiver.is(Kind::Field) || receiver.is(Kind::Revised); receiver = receiver[0])
    suffixes.push_back(receiver.id());
  if (suffixes.empty() || !(is_literal(receiver) || receiver.is(Kind::List)))
    return finish(start, Kind::Apply, span);
  pending_.back() = receiver.id();
  const NodeId call = finish(start, Kind::Apply, {span.begin, receiver.span().end});
  item_.children[item_.nodes[suffixes.back()].first_child] = call;
  for (const NodeId suffix : suffixes) item_.nodes[suffix].span.begin = span.begin;
  return outermost;
}

NodeId Lowering::with_operator(NodeId node, const Concrete& token) {
  const std::string_view spelling = source(token);
  const auto known = std::find_if(kOperators.begin(), kOperators.end(),
                                  [&](const Operator& each) { return each.spelling == spelling; });
  if (known == kOperators.end()) return expected(token, "an operator");
  if (!known->instead.empty()) {
    report(Code::NotCodexOperator, token.span(),
           fmt::format("Codex has no `{}`; write `{}`", spelling, known->instead),
           {replace(fmt::format("Write `{}`", known->instead), token.span(), std::string(known->instead))});
  }
  item_.nodes[node].op = known->op;
  item_.nodes[node].detail = token.span().begin;
  return node;
}

NodeId Lowering::binary(Concrete node) {
  const Concrete left = node.take();
  const Concrete token = node.take();
  const Concrete right = node.take();
  const NodeId left_id = expression(left);
  if (holds_prose(text_, {left.span().end, right.span().begin})) {
    report(
        Code::BinaryCrossesProse, token.span(),
        fmt::format("`{}` joins code on both sides of prose; if this line is prose too, start it at column 2",
                    source(token)));
  }
  return with_operator(make(Kind::Binary, node.span(), {left_id, expression(right)}), token);
}

NodeId Lowering::negation(Concrete node) {
  node.take();
  const Concrete operand = node.take();
  if (operand.is(Rule::Integer) || operand.is(Rule::Real))
    return number(operand.rule(), operand.span(), node.span());
  return make(Kind::Negate, node.span(), {expression(operand)});
}

NodeId Lowering::parenthesized(Concrete node) {
  const size_t start = mark();
  node.take();
  ++parentheses_;
  do {
    push(expression(node.take()));
  } while (take_token(node, ","));
  --parentheses_;
  expect(node, "`)`");
  return finish(start, mark() == start + 1 ? Kind::Paren : Kind::Tuple, node.span());
}

NodeId Lowering::list(Concrete node) {
  const size_t start = mark();
  while (node.more_written()) push(expression(node.take()));
  expect_closer(node, "`,` or `]`", Code::ListNoClose);
  return finish(start, Kind::List, node.span());
}

void Lowering::push_field_values(Concrete& node) {
  expect(node, "`{`");
  while (node.more_written()) {
    Concrete entry = node.take();
    const Spelled named = field_name(entry.take());
    expect(entry, "`=` and the field's value");
    push(make(Kind::FieldInit, entry.span(), {expression_on_line(entry.take())}, named));
  }
  expect_closer(node, "another field or `}`", Code::BadFieldSyntax);
}

NodeId Lowering::field(Concrete node, Concrete* store) {
  const Concrete record = node.take();
  const NodeId record_id = expression(record);
  const Span dot = node.take().span();
  if (parentheses_ == 0 && spans_lines(record.span().end, dot.begin)) {
    fail(Code::LeadingDotContinuation, dot,
         "A line cannot start with `.`; keep the field on the line of its record");
  }
  const Spelled named = field_name(node.take());
  if (store == nullptr) return make(named.name ? Kind::Field : Kind::Error, node.span(), {record_id}, named);
  store->take();
  return make(named.name ? Kind::FieldStore : Kind::Error, store->span(),
              {record_id, expression_on_line(store->take())}, named);
}

// `.field` is a lambda whose parameter is not written.
NodeId Lowering::selector(Concrete node) {
  const Span dot = node.take().span();
  if (node.peek().is_absent()) return expected(node.take(), "a field's name", Code::LeadingDotContinuation);
  const Spelled record{Name::of("r"), dot};
  const size_t start = mark();
  push(leaf(Kind::Binder, record));
  const NodeId binders = group(start, dot);
  const NodeId access =
      make(Kind::Field, node.span(), {leaf(Kind::Variable, record)}, field_name(node.take()));
  return make(Kind::Lambda, node.span(), {binders, access});
}

}  // namespace codex::syntax
