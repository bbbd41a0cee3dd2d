#include "roc/emit/body_writer.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "roc/rewrite/shapes.h"
#include "roc/spelling.h"

namespace codex::roc {

using check::TypeKind;
using core::Expr;
using core::Kind;

bool has_own_type(const Expr& expr, bool in_lambda) {
  const auto own = [&](const Expr& part) { return has_own_type(part, in_lambda); };
  switch (expr.kind) {
    case Kind::Integer:
    case Kind::Real:
    case Kind::Text:
    case Kind::Boolean:
    case Kind::Constructor:
    case Kind::Lambda: return false;
    case Kind::Record: return check::representation(expr.type)->arguments.empty();
    case Kind::List: return !expr.parts.empty() && own(expr.parts[0]);
    case Kind::Block: return !expr.parts.empty() && own(expr.parts.back());
    case Kind::If:
    case Kind::Match:
    case Kind::Arm: return expr.parts.size() > 1 && own(expr.parts[1]);
    case Kind::Negate: return own(expr.parts[0]);
    case Kind::Binary:
      return expr.type.is(TypeKind::Boolean) || expr.type.is(TypeKind::Text) ||
             (!in_lambda && own(expr.parts[1])) || own(expr.parts[0]);
    case Kind::Call:
      if (calls_builtin(expr, kAtRunTime)) return own(expr.parts[1]);
      return !expr.parts[0].is(Kind::Constructor) ||
             (is_tuple(expr.type) && std::all_of(expr.parts.begin() + 1, expr.parts.end(), own));
    default: return true;
  }
}

void BodyWriter::function(const std::vector<core::LocalId>& parameters, const Expr& body,
                          const Convention& convention, bool typed) {
  const LocalNames::Scope scope(locals_);
  Convention outer = std::exchange(allowed_, convention);
  std::string names;
  for (const core::LocalId parameter : parameters)
    names += (names.empty() ? "" : ", ") + locals_.bind(parameter);
  page_.write('|' + names + '|');
  if (body.is(Kind::If) && !ruler_.fits(body)) {
    page_.indented([&] { expression(body, typed); });
  } else {
    page_.write(" ");
    expression(body, typed);
  }
  allowed_ = std::move(outer);
}

void BodyWriter::expression(const Expr& expr, bool typed, Precedence loosest) {
  fuel_.spend();
  const uint32_t begin = page_.offset();
  const bool is_open =
      expr.is(Kind::If) || expr.is(Kind::Match) || expr.is(Kind::Lambda) || expr.is(Kind::Block);
  const bool needs_parentheses = is_open && loosest > Precedence::Open;
  if (needs_parentheses) page_.write("(");
  unmapped(expr, typed, loosest);
  if (needs_parentheses) page_.write(")");
  page_.map(begin, expr.span);
}

void BodyWriter::unmapped(const Expr& expr, bool typed, Precedence loosest) {
  switch (expr.kind) {
    case Kind::Integer:
    case Kind::Real:
    case Kind::Text:
    case Kind::Char:
    case Kind::Boolean:
    case Kind::Nothing: return literal(expr, typed);
    case Kind::Local: return page_.write(locals_.of(expr.local()));
    case Kind::Global: return global(expr);
    case Kind::Constructor: return constructed(expr, expr.type, {}, typed);
    case Kind::Call: return call(expr, typed, loosest);
    case Kind::Binary:
    case Kind::Negate:
    case Kind::Not: return operation(expr, typed, loosest);
    case Kind::If: return conditional(expr, typed);
    case Kind::Match: return match(expr, typed);
    case Kind::Block: return braced(expr, typed);
    case Kind::Lambda: return lambda(expr, typed);
    case Kind::List: return elements(expr, typed);
    case Kind::Record: return record(expr, typed);
    case Kind::FieldStore: return update(expr);
    case Kind::Field:
      expression(expr.parts[0], false, Precedence::Atom);
      return page_.write('.' + field_name(calling_.declaration(expr.parts[0].type), expr.name));
    default: return unwritable(expr);
  }
}

void BodyWriter::unwritable(const Expr& expr) {
  if (expr.is(Kind::Retype)) {
    page_.refuse(
        refusal::kFunctionValue, expr.span,
        fmt::format("the functions inside this `{}` differ in their effects or in how many arguments they "
                    "take from those of the `{}` that is expected; give both the same type",
                    check::to_text(expr.parts[0].type), check::to_text(expr.type)));
  } else if (expr.is(Kind::Handle) || expr.is(Kind::Try) || expr.is(Kind::Timeout)) {
    const char* word = expr.is(Kind::Handle) ? "with" : expr.is(Kind::Try) ? "trying" : "with-timeout";
    page_.refuse(refusal::kHandler, expr.span, fmt::format("this `{}` has no Roc form", word));
  } else if (expr.is(Kind::Invalid) && !definition_.broken) {
    page_.refuse(refusal::kType, expr.span, "this expression has no type that Roc can give it");
  }
  // Its parts may hold refusals of their own.
  for (const Expr& part : expr.parts) expression(part, true);
}

void BodyWriter::lambda(const Expr& expr, bool typed) {
  std::vector<core::LocalId> parameters;
  for (size_t at = 0; at + 1 < expr.parts.size(); ++at) parameters.push_back(expr.parts[at].local());
  const bool outer = std::exchange(is_in_lambda_, true);
  function(parameters, expr.parts.back(), calling_.of_value(expr.type), typed);
  is_in_lambda_ = outer;
}

void BodyWriter::braced(const Expr& expr, bool typed) {
  const LocalNames::Scope scope(locals_);
  page_.open("{");
  steps(expr, typed);
  page_.close("}");
}

void BodyWriter::steps(const Expr& expr, bool typed) {
  if (!expr.is(Kind::Block)) return expression(expr, typed);
  if (expr.parts.empty()) return page_.write("{}");
  for (size_t at = 0; at + 1 < expr.parts.size(); ++at) statement(expr.parts[at]);
  steps(expr.parts.back(), typed);
}

void BodyWriter::statement(const Expr& step) {
  if (step.is(Kind::Block)) {
    for (const Expr& part : step.parts) statement(part);
    return;
  }
  if (step.is(Kind::Nothing)) return;
  const uint32_t begin = page_.offset();
  if (!step.is(Kind::Let)) {
    const bool stands_alone = step.type.is(TypeKind::Nothing) && calling_.has_effect(step);
    if (!stands_alone) page_.write("_ = ");
    expression(step, stands_alone);
  } else {
    const Expr& bound = step.parts[0];
    const Expr& value = step.parts[1];
    const bool is_annotated =
        bound.is(Kind::Bind) && (definition_.locals[bound.local()].name || step.number == kAnnotated) &&
        !has_own_type(value) && types_.can_annotate(definition_.locals[bound.local()].type);
    pattern(bound);
    if (is_annotated) {
      const check::Type type = definition_.locals[bound.local()].type;
      page_.write(" : " + (is_function(type) ? types_.function(calling_.of_value(type)) : types_.text(type)));
      page_.new_line();
      page_.write(locals_.of(bound.local()));
    }
    page_.write(" = ");
    expression(value, is_annotated);
    page_.map(begin, step.span);
  }
  page_.new_line();
}

void BodyWriter::conditional(const Expr& expr, bool typed) {
  const bool one_line = ruler_.fits(expr);
  const auto branch = [&](const Expr& body, bool is_typed) {
    if (!one_line) return braced(body, is_typed);
    page_.write("{ ");
    expression(body, is_typed);
    page_.write(" }");
  };
  const Expr* rest = &expr;
  for (; rest->is(Kind::If); rest = &rest->parts[2]) {
    page_.write("if ");
    expression(rest->parts[0], true, Precedence::Or);
    page_.write(" ");
    branch(rest->parts[1], typed);
    typed |= has_own_type(rest->parts[1]);
    page_.write(" else ");
  }
  branch(*rest, typed);
}

void BodyWriter::match(const Expr& expr, bool typed) {
  page_.write("match ");
  expression(expr.parts[0], false, Precedence::Or);
  page_.open(" {");
  for (size_t at = 1; at < expr.parts.size(); ++at) {
    const LocalNames::Scope scope(locals_);
    const Expr& arm = expr.parts[at];
    if (at > 1) page_.new_line();
    const uint32_t begin = page_.offset();
    pattern(arm.parts[0]);
    if (arm.parts.size() == 3) {
      page_.write(" if ");
      expression(arm.parts[2], true, Precedence::Or);
    }
    page_.write(" => ");
    expression(arm.parts[1], typed);
    typed |= has_own_type(arm.parts[1]);
    page_.map(begin, arm.span);
  }
  page_.close("}");
}

void BodyWriter::pattern(const Expr& expr) {
  const uint32_t begin = page_.offset();
  const auto part = [&](size_t at) { pattern(expr.parts[at]); };
  switch (expr.kind) {
    case Kind::Bind: page_.write(locals_.bind(expr.local())); break;
    case Kind::Wildcard:
    case Kind::Invalid: page_.write("_"); break;
    case Kind::ConstructorPattern:
      if (!is_tuple(check::representation(expr.type)))
        page_.write(constructor_name(calling_.declaration(expr.type), expr.name));
      if (!expr.parts.empty()) bracketed("(", ")", expr.parts.size(), true, part);
      break;
    case Kind::EmptyListPattern:
    case Kind::VectorPattern: bracketed("[", "]", expr.parts.size(), true, part); break;
    case Kind::ConsPattern: {
      page_.write("[");
      const Expr* rest = &expr;
      for (; rest->is(Kind::ConsPattern) && rest->parts.size() == 2; rest = &rest->parts[1]) {
        if (rest != &expr) page_.write(", ");
        pattern(rest->parts[0]);
      }
      if (!rest->is(Kind::EmptyListPattern)) page_.write(", ..");
      if (rest->is(Kind::Bind) && locals_.is_read(rest->local()))
        page_.write(" as " + locals_.bind(rest->local()));
      page_.write("]");
      break;
    }
    default: literal(expr, true);
  }
  page_.map(begin, expr.span);
}

}  // namespace codex::roc
