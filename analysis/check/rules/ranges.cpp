#include "check/rules/ranges.h"

#include "check/rules/arithmetic.h"

namespace codex::check::rules {
namespace {

constexpr Range kNothing{1, 0};

bool is_arithmetic(Node node) {
  return node.is(Kind::Binary) && node.op() >= Op::Add && node.op() <= Op::Power;
}

/// Each operator is monotone in each operand, so its extremes lie at the corners.
Range combine(Op op, Range left, Range right) {
  if (op == Op::Divide && right.contains({0, 0})) return {};
  std::optional<Range> all;
  for (const int64_t a : {left.low, left.high}) {
    for (const int64_t b : {right.low, right.high}) {
      int64_t corner = 0;
      if (!checked_arithmetic(op, a, b, corner)) return {};
      all = all.value_or(Range{corner, corner}).join({corner, corner});
    }
  }
  return all.value_or(Range{});
}

/// Sizes and addresses, which a 4 GB heap bounds.
Range builtin_range(Name name) {
  for (const std::string_view sized :
       {"list-length", "text-length", "__deck-pos", "__heap-save", "__stack-save", "__buf-write-bytes"}) {
    if (name.is(sized)) return {0, std::numeric_limits<uint32_t>::max()};
  }
  return {};
}

Op mirrored(Op op) {
  switch (op) {
    case Op::Less: return Op::Greater;
    case Op::Greater: return Op::Less;
    case Op::LessEqual: return Op::GreaterEqual;
    case Op::GreaterEqual: return Op::LessEqual;
    default: return op;
  }
}

/// Whether the branch could change the record's fields, or hands it to something that could.
bool may_write(Node branch, Name record) {
  if (branch.is(Kind::Variable)) return branch.name() == record;
  if (branch.is(Kind::Field) && without_parentheses(branch[0]).is(Kind::Variable)) return false;
  for (const Kind opaque : {Kind::FieldStore, Kind::When, Kind::Lambda, Kind::For, Kind::Act, Kind::Handle}) {
    if (branch.is(opaque)) return true;
  }
  for (const Node child : branch.children()) {
    if (may_write(child, record)) return true;
  }
  return false;
}

}  // namespace

std::optional<Range> nominal_range(const Inspection& inspection, Node expression) {
  const Node node = without_parentheses(expression);
  if (node.is(Kind::Integer) || node.is(Kind::Negate)) return Range{};
  if (node.is(Kind::If)) return nominal_range(inspection, node[1]);
  if (node.is(Kind::When)) return nominal_range(inspection, node[1].last());
  if (node.is(Kind::Let) || node.is(Kind::Sequence) || node.is(Kind::Act)) {
    return nominal_range(inspection, node.last());
  }
  if (is_arithmetic(node)) {
    const std::optional<Range> left = nominal_range(inspection, node[0]);
    const std::optional<Range> right = nominal_range(inspection, node[1]);
    if (!left || !right) return std::nullopt;
    return left->contains(*right) ? right : left;
  }
  const Type type = representation(inspection.type_of(node));
  if (!type.is(TypeKind::Integer) || inspection.is_untyped(node)) return std::nullopt;
  return Range::of(type);
}

Range RangeProver::range_of(Node expression) {
  const Node node = without_parentheses(expression);
  if (const auto found = known_.find(node.id()); found != known_.end()) return found->second;
  inspection_.fuel.spend();
  const Range range = compute(node);
  known_.emplace(node.id(), range);
  return range;
}

Range RangeProver::compute(Node expression) {
  if (is_call(expression)) return of_call(Call(expression));
  if (is_arithmetic(expression))
    return combine(expression.op(), range_of(expression[0]), range_of(expression[1]));
  switch (expression.kind()) {
    case Kind::Integer: return {expression.integer(), expression.integer()};
    case Kind::Variable: return of_name(expression);
    case Kind::Negate: return combine(Op::Subtract, {0, 0}, range_of(expression[0]));
    case Kind::If: return of_choice(expression);
    case Kind::When: {
      Range all = range_of(expression.last().last());
      for (const Node arm : expression.children(1)) all = all.join(range_of(arm.last()));
      return all;
    }
    case Kind::Let:
    case Kind::Sequence: return range_of(expression.last());
    case Kind::Field: {
      const Type type = inspection_.type_of(expression);
      return guarded(expression, type->mode == Mode::Plain ? Range::of(type) : Range{});
    }
    default: return {};
  }
}

Range RangeProver::of_name(Node name) {
  if (const Node local = inspection_.binder(name)) {
    const Node value = inspection_.bound_value(local);
    const Range bound = value ? range_of(value) : Range{};
    return guarded(name, bound.is_everything() ? Range::of(inspection_.declared_type(name)) : bound);
  }
  const DefId constant = inspection_.definition_named(name);
  if (!constant) return builtin_range(name.name());
  const std::optional<int64_t> literal = inspection_.summary(constant)->literal;
  return literal ? Range{*literal, *literal} : Range{};
}

Range RangeProver::of_call(const Call& call) {
  if (call.name().is("__narrow")) return range_of(call.arguments.back());
  if (call.name().is("negate") && inspection_.is_builtin(call.head))
    return combine(Op::Subtract, {0, 0}, range_of(call.arguments.back()));
  if (call.name().is("int-mod") && call.arguments.size() == 2) {
    const Range divisor = range_of(call.arguments[1]);
    return divisor.low > 0 ? Range{0, divisor.high - 1} : Range{};
  }
  if (!inspection_.symbol(call.head)) return {};
  const Range sized = builtin_range(call.name());
  return sized.is_everything() ? Range::of(signature_of(inspection_.declared_type(call.head)).result) : sized;
}

Range RangeProver::of_choice(Node choice) {
  if (const std::optional<Guard> guard = guard_of(choice[0])) {
    const Range before = range_of(guard->place);
    if (before.meet(implied_by(*guard, true)).empty()) return range_of(choice[2]);
    if (before.meet(implied_by(*guard, false)).empty()) return range_of(choice[1]);
  }
  return range_of(choice[1]).join(range_of(choice[2]));
}

Range RangeProver::guarded(Node place, Range range) {
  for (Node inner = place; inspection_.parent(inner); inner = inspection_.parent(inner)) {
    const Node outer = inspection_.parent(inner);
    inspection_.fuel.spend();
    if (!outer.is(Kind::If) || inner == outer[0]) continue;
    const std::optional<Guard> guard = guard_of(outer[0]);
    if (!guard || !same_place(guard->place, place)) continue;
    if (place.is(Kind::Field) && may_write(inner, without_parentheses(place[0]).name())) continue;
    const Range narrowed = range.meet(implied_by(*guard, inner == outer[1]));
    if (!narrowed.empty()) range = narrowed;
  }
  return range;
}

std::optional<RangeProver::Guard> RangeProver::guard_of(Node condition) const {
  const Node test = without_parentheses(condition);
  if (!test.is(Kind::Binary) || (test.op() != Op::Equal && mirrored(test.op()) == test.op()))
    return std::nullopt;
  const auto is_place = [&](Node side) {
    return inspection_.binder(side) ||
           (side.is(Kind::Field) && without_parentheses(side[0]).is(Kind::Variable));
  };
  const Node left = without_parentheses(test[0]);
  const Node right = without_parentheses(test[1]);
  if (is_place(left)) return Guard{left, test.op(), right};
  if (is_place(right)) return Guard{right, mirrored(test.op()), left};
  return std::nullopt;
}

Range RangeProver::implied_by(const Guard& guard, bool holds) {
  const Range bound = range_of(guard.bound);
  if (guard.op == Op::Equal) return holds ? bound : Range{};
  const bool below = (guard.op == Op::Less || guard.op == Op::LessEqual) == holds;
  const int64_t gap = (guard.op == Op::Less || guard.op == Op::Greater) == holds ? 1 : 0;
  Range implied;
  const bool possible = below ? checked_arithmetic(Op::Subtract, bound.high, gap, implied.high)
                              : checked_arithmetic(Op::Add, bound.low, gap, implied.low);
  return possible ? implied : kNothing;
}

bool RangeProver::same_place(Node a, Node b) const {
  if (a.kind() != b.kind() || a.name() != b.name()) return false;
  if (a.is(Kind::Field)) return same_place(without_parentheses(a[0]), without_parentheses(b[0]));
  return inspection_.binder(a) == inspection_.binder(b);
}

}  // namespace codex::check::rules
