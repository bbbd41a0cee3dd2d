#include <algorithm>

#include "base/format.h"
#include "check/labels.h"
#include "roc/emit/body_writer.h"
#include "roc/emit/refusals.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

using check::Mode;
using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;
using core::Op;

On real_operand(Type type) {
  if (type->mode == Mode::Trapping) return type->approximate ? On::TrappingApproximate : On::TrappingReal;
  if (type->mode == Mode::Saturating)
    return type->approximate ? On::SaturatingApproximate : On::SaturatingReal;
  return type->approximate ? On::Approximate : On::Real;
}

On operand_of(Type type) {
  type = check::representation(type);
  switch (type->kind) {
    case TypeKind::Integer: return type->mode == Mode::Wrapping ? On::WrappingInteger : On::Integer;
    case TypeKind::Real: return real_operand(type);
    case TypeKind::Text: return On::Text;
    case TypeKind::Char: return On::Char;
    case TypeKind::Boolean: return On::Boolean;
    case TypeKind::List:
    case TypeKind::LinkedList: return On::List;
    case TypeKind::Vector:
      switch (operand_of(type->arguments[0])) {
        case On::Integer:
        case On::WrappingInteger: return On::IntegerVector;
        case On::Approximate: return On::ApproximateVector;
        case On::Real: return On::Vector;
        default: return On::Any;
      }
    default: return On::Any;
  }
}

bool is_short_shift(const Expr& call) {
  const Expr& count = call.parts.back();
  return call.parts[0].name.text().starts_with("bit-sh") && count.is(Kind::Integer) && count.number >= 0 &&
         count.number < 64;
}

std::string_view spelling_of(const Expr& expr) {
  constexpr std::string_view kOperators[] = {"",   "+",  "-", "*",  "/", "^",  "==",  "/=", "<",  ">",
                                             "<=", ">=", "~", "~0", "&", "::", "and", "or", "xor"};
  static_assert(std::size(kOperators) == static_cast<size_t>(Op::Xor) + 1);
  return expr.is(Kind::Negate) ? "negate"
         : expr.is(Kind::Not)  ? "not"
                               : kOperators[static_cast<size_t>(expr.op)];
}

bool is_comparison(Op op) { return op >= Op::Equal && op <= Op::ApproxExact; }

bool can_order(On on) { return on != On::Any && on != On::Boolean && on != On::List; }

/// The operands of `a & b & c`.
void collect_appended(const Expr& expr, std::vector<const Expr*>& texts) {
  if (!expr.is(Kind::Binary) || expr.op != Op::Append) return texts.push_back(&expr);
  for (const Expr& part : expr.parts) collect_appended(part, texts);
}

bool is_subset(const std::vector<Name>& some, const std::vector<Name>& all) {
  return std::all_of(some.begin(), some.end(),
                     [&](Name name) { return std::count(all.begin(), all.end(), name) > 0; });
}

bool grows_type(Type declared, Type instance) {
  const check::Substitution arguments = check::match(declared, instance);
  return std::any_of(arguments.begin(), arguments.end(), [](const auto& argument) {
    std::vector<Name> inside;
    collect_variables(argument.second, inside);
    return !argument.second.is(TypeKind::Variable) && is_subset({argument.first}, inside);
  });
}

/// Whether the suffixes on its literals tell Roc all of its type, as those in `[]` or `None` cannot.
bool settles_type(const Expr& expr) {
  if (expr.is(Kind::List)) return std::any_of(expr.parts.begin(), expr.parts.end(), settles_type);
  if (!expr.is(Kind::Call) || !expr.parts[0].is(Kind::Constructor)) return !expr.is(Kind::Constructor);
  return is_tuple(expr.type) && std::all_of(expr.parts.begin() + 1, expr.parts.end(), settles_type);
}

/// How tightly the operand at `at` in an idiom's text must bind.
Precedence needed_at(const Idiom& row, size_t at) {
  const std::string_view before = std::string_view(row.roc).substr(0, at);
  const std::string_view after = std::string_view(row.roc).substr(at + 2);
  const bool opens = before.ends_with('(') || before.ends_with('[') || before.ends_with(", ");
  if (opens && (after.starts_with(')') || after.starts_with(']') || after.starts_with(',')))
    return Precedence::Open;
  if (row.precedence == Precedence::Atom || row.precedence == Precedence::Prefix) return Precedence::Atom;
  if (row.precedence == Precedence::Comparison) return Precedence::Sum;
  const bool regroups = row.precedence <= Precedence::And || before.empty();
  return static_cast<Precedence>(static_cast<int>(row.precedence) + (regroups ? 0 : 1));
}

}  // namespace

void BodyWriter::global(const Expr& expr) {
  const core::Definition* callee = calling_.program().find(expr.definition);
  if (callee == nullptr) return unwritable({.span = expr.span});
  if (callee->id == definition_.id && grows_type(callee->type, expr.type)) {
    page_.refuse(refusal::kType, expr.span,
                 fmt::format("`{}` calls itself at a larger type, and Roc would need a copy for each",
                             callee->name()));
  }
  const bool effectful = calling_.of_definition(*callee).effectful;
  page_.write(page_.qualifier(page_.names().module_of(callee->id)) + page_.names().of_definition(callee->id) +
              (effectful ? "!" : ""));
}

void BodyWriter::check_effects(const Expr& call) {
  const Expr& callee = call.parts[0];
  const Convention needed = calling_.of_callee(callee);
  const std::string name =
      callee.is(Kind::Local) ? definition_.locals[callee.local()].name.text() : callee.name.text();
  const std::string subject = name.empty() ? "this function" : '`' + name + '`';
  const std::string does =
      needed.threaded ? fmt::format("threads {}", threading::name_of(calling_.state())) : "has an effect";
  if ((needed.threaded && !allowed_.threaded) || (needed.effectful && !allowed_.effectful)) {
    page_.refuse(
        refusal::kFunctionValue, call.span,
        fmt::format("{} {}, but goes where a function without that is expected; call it directly instead",
                    subject, does));
  }
}

void BodyWriter::call(const Expr& expr, bool typed, Precedence loosest) {
  const Expr& callee = expr.parts[0];
  if (callee.is(Kind::Constructor))
    return constructed(callee, expr.type, Operands(expr.parts).subspan(1), typed);
  const threading::Door* found = threading::Closure::door(callee, calling_.state());
  // Cobblestone's own system serves a capability, so that is no module for the user to write.
  if (found == nullptr && callee.is(Kind::Operation) && check::is_capability(Name::of(callee.text))) {
    return builtin(expr, typed, loosest);
  }
  check_effects(expr);
  if (found != nullptr && !found->function.empty()) return door(*found, expr);
  if (callee.is(Kind::Builtin)) return builtin(expr, typed, loosest);
  if (callee.is(Kind::Operation)) {
    page_.write(page_.qualifier(page_.names().module_of_effect(callee.text)) +
                value_name(callee.name.text()) + '!');
  } else {
    // Roc would read `record.field(...)` as a method call.
    if (callee.is(Kind::Field)) page_.write("(");
    expression(callee, false, Precedence::Atom);
    if (callee.is(Kind::Field)) page_.write(")");
  }
  const core::Definition* named =
      callee.is(Kind::Global) ? calling_.program().find(callee.definition) : nullptr;
  arguments(expr,
            named != nullptr         ? named->type
            : callee.is(Kind::Local) ? definition_.locals[callee.local()].type
                                     : callee.type,
            typed);
}

void BodyWriter::arguments(const Expr& expr, Type declared, bool typed) {
  const bool has_state = expr.parts.size() > 1 && expr.parts[1].type == state_type();
  const size_t first = has_state ? 2 : 1;
  const check::Signature signature = check::signature_of(declared, expr.parts.size() - first);
  std::vector<Name> fixed;
  if (typed) collect_variables(signature.result, fixed);
  const auto variables_of = [&](size_t at) {
    std::vector<Name> variables;
    if (at >= first && at - first < signature.parameters.size())
      collect_variables(signature.parameters[at - first], variables);
    return variables;
  };
  for (size_t at = first; at < expr.parts.size(); ++at) {
    if (!has_own_type(expr.parts[at], is_in_lambda_)) continue;
    for (const Name variable : variables_of(at)) fixed.push_back(variable);
  }
  const bool is_literal = expr.parts[0].is(Kind::Lambda);
  const bool one_line = ruler_.keeps_line(Operands(expr.parts).subspan(1));
  bracketed("(", ")", expr.parts.size() - 1, one_line, [&](size_t at) {
    expression(expr.parts[at + 1], !is_literal && is_subset(variables_of(at + 1), fixed));
  });
}

void BodyWriter::door(const threading::Door& door, const Expr& expr) {
  const std::string_view state = threading::name_of(calling_.state());
  const Type vector =
      door.name == "vec-store-at" ? expr.parts.back().type : check::signature_of(expr.parts[0].type).result;
  if (vector.is(TypeKind::Vector) && operand_of(vector) != On::Vector) {
    page_.refuse(refusal::kOperand, expr.span,
                 fmt::format("`{}` has a Roc form only for lanes of Real", door.name));
  }
  const bool gives_text = check::signature_of(expr.parts[0].type, door.arity).result.is(TypeKind::Text);
  const auto operand = [&](size_t at) {
    return at + 1 < expr.parts.size() && expr.parts[at + 1].type.is(TypeKind::Text)
               ? fmt::format(", CceText.printed(${})", at)
               : fmt::format(", ${}", at);
  };
  Idiom row{.codex = door.name, .roc = fmt::format("{}.{}($0", state, door.function_under(calling_.state()))};
  for (size_t at = 0; door.arguments.empty() && at < door.arity; ++at) row.roc += operand(at + 1);
  for (std::string_view rest = door.arguments; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    row.roc += word.starts_with('=') ? fmt::format(", {}", word.substr(1))
                                     : operand(static_cast<size_t>(word[0] - '0') + 1);
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
  }
  row.roc = gives_text ? "CceText.answer_units(" + row.roc + "))" : row.roc + ')';
  idiom(row, expr.type, Operands(expr.parts).subspan(1), true, Precedence::Open);
}

void BodyWriter::builtin(const Expr& expr, bool typed, Precedence loosest) {
  const Expr& callee = expr.parts[0];
  const Operands operands = Operands(expr.parts).subspan(1);
  const On on =
      is_short_shift(expr) ? On::ShiftedInteger : operand_of(operands.empty() ? Type{} : operands[0].type);
  const Idiom* row = find_idiom(callee.name.text(), on, calling_.is_kernel());
  // Of all files, Roc has only the input.
  if (callee.name.is("read-file-uni") && (operands.empty() || operands[0].text != "/dev/stdin"))
    row = nullptr;
  if (row != nullptr && row->arity() == operands.size())
    return idiom(*row, expr.type, operands, typed, loosest);
  refuse_builtin(page_, expr);
  for (const Expr& operand : operands) expression(operand, true);
}

void BodyWriter::operation(const Expr& expr, bool typed, Precedence loosest) {
  const Type operand = is_comparison(expr.op) ? expr.parts[0].type : expr.type;
  const On on = operand_of(operand);
  const bool compares_whole = is_comparison(expr.op) && expr.type.is(TypeKind::Boolean) && on >= On::Vector;
  const Idiom* row = find_idiom(spelling_of(expr), compares_whole ? On::Any : on, calling_.is_kernel());
  const bool is_equality = expr.op == Op::Equal || expr.op == Op::NotEqual;
  const bool is_unordered = is_comparison(expr.op) && !is_equality && !can_order(on);
  if (row == nullptr || is_unordered || (is_equality && calling_.types().holds_function(operand))) {
    if (operand) {
      page_.refuse(refusal::kOperand, expr.span,
                   fmt::format("`{}` has no Roc form for `{}`; write a function that works on its parts",
                               spelling_of(expr), check::to_text(operand)));
    }
    for (const Expr& part : expr.parts) expression(part, true);
    return;
  }
  std::vector<const Expr*> texts;
  if (on == On::Text && expr.op == Op::Append) collect_appended(expr, texts);
  if (texts.size() < 3) return idiom(*row, expr.type, expr.parts, typed, loosest);
  page_.write_runtime("CceText.concat_list(");
  bracketed("[", "]", texts.size(), ruler_.fits(expr), [&](size_t at) { expression(*texts[at], true); });
  page_.write(")");
}

void BodyWriter::idiom(const Idiom& row, Type result, Operands operands, bool typed, Precedence loosest) {
  if (row.roc == "$0") return expression(operands[0], typed && result == operands[0].type, loosest);
  const auto has_result_type = [&](const Expr& operand) { return operand.type->kind == result->kind; };
  const bool is_operator = row.roc.find('(') == std::string::npos;
  // `!x` is a method of x, which a bare `True` does not have.
  const bool is_method = row.codex == "not";
  const bool first_typed =
      operands.empty() || !row.is_generic() || (typed && has_result_type(operands[0]) && !is_method) ||
      (is_operator && operands.size() == 2 && !is_in_lambda_ && has_own_type(operands[1]));
  // Few readers would guess how tightly `??` binds.
  const bool needs_parentheses =
      row.precedence < loosest || (row.precedence == Precedence::Default && loosest > Precedence::Open);
  if (needs_parentheses) page_.write("(");
  size_t done = 0;
  for (size_t at = row.roc.find('$'); at != std::string::npos; at = row.roc.find('$', done)) {
    page_.write_runtime(std::string_view(row.roc).substr(done, at - done));
    const auto index = static_cast<size_t>(row.roc[at + 1] - '0');
    const bool follows_first = index > 0 && settles_type(operands[0]);
    if (index < operands.size())
      expression(operands[index], first_typed || follows_first, needed_at(row, at));
    done = at + 2;
  }
  page_.write_runtime(std::string_view(row.roc).substr(done));
  if (needs_parentheses) page_.write(")");
}

}  // namespace codex::roc
