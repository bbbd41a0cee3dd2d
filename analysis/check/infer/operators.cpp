#include "base/format.h"
#include "check/infer/checker.h"
#include "syntax/lines.h"

namespace codex::check {
namespace {

using syntax::Op;

/// Whether the comparison has a form that works lane by lane on this vector.
bool has_lanewise_form(Op op, Type vector) {
  const Type lane = vector->arguments[0];
  if (op == Op::Equal || op == Op::NotEqual) return vector->low == 2 && lane.is(TypeKind::Integer);
  if (op != Op::ApproxEqual && op != Op::ApproxExact) return true;
  return lane.is(TypeKind::Real) && vector->low == (lane->approximate ? 4 : 2);
}

}  // namespace

Span operator_span(syntax::Node binary) {
  const std::string& text = binary.item().text;
  Span span = binary.name_span();
  const std::string_view letters =
      text[span.begin] >= 'a' && text[span.begin] <= 'z' ? "andorx" : "+-*/^=<>~&|:";
  span.end = span.begin;
  while (span.end < binary[1].span().begin && letters.find(text[span.end]) != std::string_view::npos)
    ++span.end;
  if (binary.op() == Op::ApproxExact) ++span.end;
  return span;
}

std::string_view operator_text(syntax::Node binary) {
  return syntax::slice(binary.item().text, operator_span(binary));
}

bool Checker::is_evidently(Term term, TypeKind kind) const {
  return terms_.is_evident(term) && terms_.kind(term) == kind;
}

Term Checker::infer_binary(Node node) {
  if (node.op() == Op::Pipe) return infer_call(node, node[1], node.children(0, 1));
  const Term left = infer(node[0]);
  const Term right = infer(node[1], node.op() == Op::Cons ? Term{} : left);
  const Demand demand{Demand::Role::Operand, node};
  const auto require = [&](Term wanted, Node operand, Term found) {
    report_mismatch(terms_.unify(found, wanted), wanted, operand, found, demand);
    return wanted;
  };
  switch (node.op()) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Power: return infer_arithmetic(node, left, right);
    case Op::And:
    case Op::Or:
    case Op::Bar: require(Type::boolean(), node[0], left); return require(Type::boolean(), node[1], right);
    case Op::Cons: return require(terms_.list(left), node[1], right);
    case Op::Ampersand: {
      const Term known = terms_.resolve(left);
      if (known == Type::boolean() || known == Type::text()) return require(known, node[1], right);
      return expect(left, node[1], right, demand) ? left : Term{};
    }
    default: return infer_comparison(node, left, right);
  }
}

/// A unit wins over a plain number, and of two ranges the right one if it lies inside the left.
Term Checker::arithmetic_result(Term left, Term right) const {
  if (is_evidently(left, TypeKind::Unit)) return left;
  if (is_evidently(right, TypeKind::Unit)) return right;
  if (left == right || !is_evidently(left, TypeKind::Integer) || !is_evidently(right, TypeKind::Integer))
    return left;
  const TypeData& outer = *left.type();
  const TypeData& inner = *right.type();
  const bool is_same = inner.low == outer.low && inner.high == outer.high;
  return !is_same && inner.low >= outer.low && inner.high <= outer.high ? right : left;
}

Term Checker::infer_arithmetic(Node node, Term left, Term right) {
  const auto base_of = [&](Term term) {
    for (term = terms_.resolve(term); terms_.kind(term) == TypeKind::Unit;) term = terms_.argument(term, 0);
    return term;
  };
  const bool mixes_unit = is_evidently(left, TypeKind::Unit) != is_evidently(right, TypeKind::Unit);
  for (const auto& [operand, type] : {std::pair(node[0], left), std::pair(node[1], right)}) {
    const TypeKind kind = terms_.kind(base_of(type));
    const bool is_number = kind == TypeKind::Integer || kind == TypeKind::Real || kind == TypeKind::Vector ||
                           kind == TypeKind::Variable || kind == TypeKind::Error;
    const bool is_joinable = kind == TypeKind::Text || kind == TypeKind::List;
    if (is_number || mixes_unit || !(terms_.is_evident(type) || is_joinable)) continue;
    // Cobblestone names the clash first, when there is one.
    const bool agree = static_cast<bool>(terms_.unify(left, right));
    Diagnostic& diagnostic =
        report(agree ? Code::ArithmeticRequiresNumeric : Code::TypeMismatch, operand.span(),
               fmt::format("Expected a number for `{}`, but {} is `{}`", operator_text(node), quoted(operand),
                           text_of(type)));
    if (is_joinable && agree && node.op() == Op::Add) {
      diagnostic.message += ". Join with `&`";
      diagnostic.fixes.push_back({"Join with `&`", {{here(operator_span(node)), "&"}}});
    }
    return {};
  }
  const Term wanted = mixes_unit && is_evidently(left, TypeKind::Unit) ? terms_.argument(left, 0) : left;
  const Term found = mixes_unit && is_evidently(right, TypeKind::Unit) ? terms_.argument(right, 0) : right;
  if (!expect(wanted, node[1], found, {Demand::Role::Operand, node})) return {};
  record_type(node, arithmetic_result(terms_.resolve(left), terms_.resolve(right)));
  return arithmetic_result(left, right);
}

Term Checker::infer_comparison(Node node, Term left, Term right) {
  const Op op = node.op();
  if (!expect(left, node[1], right, {Demand::Role::Operand, node})) return Type::boolean();
  const Term known = terms_.resolve(left);
  const bool is_equality = op == Op::Equal || op == Op::NotEqual || op == Op::Xor;
  const bool is_order = op == Op::Less || op == Op::Greater || op == Op::LessEqual || op == Op::GreaterEqual;
  if (terms_.kind(known) == TypeKind::Vector) {
    const Type vector = terms_.solved(known);
    if (!has_lanewise_form(op, vector)) {
      const bool is_real = is_equality && vector->arguments[0].is(TypeKind::Real);
      report(is_real ? Code::RealEqualityBanned : Code::StructuralEqWithheld, operator_span(node),
             fmt::format("`{}` does not compare the lanes of `{}`. `==` takes `Vector 2 Integer`; `~` takes "
                         "`Vector 2 Real` and `Vector 4 (Real approximate)`",
                         operator_text(node), to_text(vector)));
    }
    const Term lane = terms_.argument(known, 0);
    return terms_.shape(TypeKind::Mask, {}, {&lane, 1}, vector->low);
  }
  const auto is_unordered = [&](Term term) {
    while (is_evidently(term, TypeKind::Unit)) term = terms_.argument(term, 0);
    return is_evidently(term, TypeKind::Text) || is_evidently(term, TypeKind::Char);
  };
  if (is_order && (is_unordered(left) || is_unordered(right))) {
    const bool is_text = representation(terms_.solved(known)).is(TypeKind::Text);
    report(Code::TextOrderingBanned, operator_span(node),
           fmt::format("`{}` cannot order `{}`, since CCE is not in alphabetical order. {}",
                       operator_text(node), text_of(known),
                       is_text ? "Use `text-compare` or `text-collate`" : "Compare their `char-code`s"));
  } else if (is_equality && (is_evidently(left, TypeKind::Real) || is_evidently(right, TypeKind::Real))) {
    Diagnostic& diagnostic =
        report(Code::RealEqualityBanned, operator_span(node),
               fmt::format("`{}` is unreliable on `{}`. Use `~` for nearly equal, or `~0` for the same bits",
                           operator_text(node), text_of(known)));
    if (op == Op::Equal) diagnostic.fixes.push_back({"Compare with `~`", {{here(operator_span(node)), "~"}}});
  } else if (is_equality && terms_.kind(known) == TypeKind::Named && lacks_equality(terms_.solved(known))) {
    report(Code::StructuralEqWithheld, operator_span(node),
           fmt::format(
               "`{}` cannot compare `{}`, which holds a Real or a vector. Compare the fields that matter",
               operator_text(node), text_of(known)));
  } else if (is_equality && (known.is_cell() || known.type().has_variables())) {
    static const Name kEq = Name::of("Eq");
    obligations_.push_back({node, kEq, known});
  }
  return Type::boolean();
}

Term Checker::infer_negation(Node node) {
  const Term operand = terms_.resolve(infer(node[0]));
  const TypeKind kind = terms_.kind(operand);
  if (kind == TypeKind::Real || kind == TypeKind::Variable || kind == TypeKind::Error) return operand;
  if (kind == TypeKind::Unit && representation(terms_.solved(operand)).is(TypeKind::Real)) return operand;
  const Agreement agreement = terms_.unify(operand, Type::integer());
  report_mismatch(agreement, Type::integer(), node[0], operand, {Demand::Role::Operand, node});
  return agreement ? Type::integer() : Type{};
}

}  // namespace codex::check
