#include "roc/rewrite/marked_calls.h"

#include <algorithm>
#include <iterator>

#include "builtins/builtins.h"
#include "core/rewrite.h"
#include "roc/rewrite/shapes.h"
#include "threading/needs.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;

constexpr db::Query kSaturate{"saturate-calls"};
constexpr db::Query kSplit{"split-at-marks"};

Type after(Type type, size_t arguments) {
  return arguments == 0 ? type : check::signature_of(type, arguments).result;
}

bool arrow_is_marked(Type type, size_t index, Name marker) {
  type = after(type, index);
  return type.is(TypeKind::Function) && has_marker(type->row, marker);
}

void saturate(const core::Program& program, core::Definition& definition, Expr& expr) {
  const bool calls_by_name = expr.is(Kind::Call) && is_named(expr.parts[0]);
  for (size_t at = calls_by_name ? 1 : 0; at < expr.parts.size(); ++at)
    saturate(program, definition, expr.parts[at]);
  if (!expr.type.is(TypeKind::Function) || (!calls_by_name && !is_named(expr))) return;
  const size_t given = calls_by_name ? expr.parts.size() - 1 : 0;
  const size_t arity = core::arity_of(program, calls_by_name ? expr.parts[0] : expr);
  if (given >= arity) return;

  const Builder build(definition, expr.span);
  std::vector<Expr> steps;
  for (size_t at = 1; at <= given; ++at) hoist_operand(definition, expr.parts[at], steps);
  const check::Signature rest = check::signature_of(expr.type, arity - given);
  std::vector<core::LocalId> parameters;
  std::vector<Expr> arguments;
  for (const Type type : rest.parameters) {
    parameters.push_back(build.new_local({}, type));
    arguments.push_back(build.local(parameters.back()));
  }
  steps.push_back(build.lambda(parameters, build.call(std::move(expr), std::move(arguments)), rest.row));
  expr = build.block(std::move(steps));
}

std::vector<Expr> take_from(std::vector<Expr>& parts, size_t first) {
  const auto begin = parts.begin() + static_cast<ptrdiff_t>(first);
  std::vector<Expr> taken(std::make_move_iterator(begin), std::make_move_iterator(parts.end()));
  parts.erase(begin, parts.end());
  return taken;
}

void split(core::Definition& definition, Expr& expr, Name marker) {
  const bool is_call = expr.is(Kind::Call);
  for (size_t count = 1; (is_call || expr.is(Kind::Lambda)) && count + 1 < expr.parts.size(); ++count) {
    const Type function = is_call ? expr.parts[0].type : expr.type;
    if (!arrow_is_marked(function, count - 1, marker)) continue;
    const Builder build(definition, expr.span);
    if (is_call) {
      std::vector<Expr> steps;
      for (size_t at = is_named(expr.parts[0]) ? 1 : 0; at < expr.parts.size(); ++at)
        hoist_operand(definition, expr.parts[at], steps);
      std::vector<Expr> rest = take_from(expr.parts, count + 1);
      rest.insert(rest.begin(), build.node(Kind::Call, after(function, count), std::move(expr.parts)));
      steps.push_back(build.node(Kind::Call, expr.type, std::move(rest)));
      expr = build.block(std::move(steps));
      split(definition, expr, marker);
      return;
    }
    expr.parts.push_back(build.node(Kind::Lambda, after(function, count), take_from(expr.parts, count)));
  }
  for (Expr& part : expr.parts) split(definition, part, marker);
}

}  // namespace

core::Program with_calls_marked(const core::Program& program, bool whole, const threading::NeedRules& rules,
                                Name marker) {
  const core::Program saturated =
      core::rewrite_each(program, kSaturate, program.summary, [&](const core::DefinitionPtr& original) {
        if (!original->has_function_value) return original;
        core::Definition definition = *original;
        saturate(program, definition, definition.body);
        return core::seal(std::move(definition));
      });
  const core::Program marked =
      threading::with_needs_marked(saturated, *threading::closure(saturated, whole), rules);
  return core::rewrite_each(marked, kSplit, marker.index, [&](const core::DefinitionPtr& original) {
    core::Definition definition = *original;
    split(definition, definition.body, marker);
    return core::seal(std::move(definition));
  });
}

bool has_marker(const check::Row& row, Name marker) {
  return std::any_of(row.labels.begin(), row.labels.end(),
                     [&](const check::Label& label) { return label.name == marker; });
}

bool holds_marker(Type type, Name marker) {
  return has_marker(type->row, marker) || std::any_of(type->arguments.begin(), type->arguments.end(),
                                                      [&](Type part) { return holds_marker(part, marker); });
}

Type without_marker(Type type, Name marker) {
  check::TypeData data = *type;
  std::erase_if(data.row.labels, [&](const check::Label& label) { return label.name == marker; });
  return Type::of(data);
}

bool is_marked(const core::Program& program, const Expr& expr, Name marker) {
  if (expr.is(Kind::Global)) {
    const core::Definition* definition = program.find(expr.definition);
    return definition != nullptr && definition->arity == 0 && is_marked(*definition, marker);
  }
  if (expr.parts.size() < 2 || (!expr.is(Kind::Call) && !expr.is(Kind::Lambda))) return false;
  return arrow_is_marked(expr.is(Kind::Call) ? expr.parts[0].type : expr.type, expr.parts.size() - 2, marker);
}

bool is_marked(const core::Definition& definition, Name marker) {
  if (definition.arity > 0) return arrow_is_marked(definition.type, definition.arity - 1, marker);
  return definition.type.is(TypeKind::Effectful) && has_marker(definition.type->row, marker);
}

bool escapes_to_runtime(const Expr& expr, Name marker) {
  const builtins::Builtin* builtin =
      expr.is(Kind::Call) && expr.parts[0].is(Kind::Builtin) ? builtins::find(expr.parts[0].name) : nullptr;
  if (builtin == nullptr || builtin->type.find("->") == builtin->type.rfind("->")) return false;
  return std::any_of(expr.parts.begin() + 1, expr.parts.end(),
                     [&](const Expr& part) { return holds_marker(part.type, marker); });
}

Type with_arrows_changed(Type type, const std::function<Type(check::TypeData)>& change) {
  if (type->arguments.empty()) return type;
  check::TypeData data = *type;
  for (Type& argument : data.arguments) argument = with_arrows_changed(argument, change);
  return data.kind == TypeKind::Function || data.kind == TypeKind::Effectful ? change(std::move(data))
                                                                             : Type::of(data);
}

Type with_answers_wrapped(Type type, Name marker, Name wrapper) {
  return with_arrows_changed(type, [&](check::TypeData arrow) {
    if (std::erase_if(arrow.row.labels, [&](const check::Label& label) { return label.name == marker; }) > 0)
      arrow.arguments.back() = Type::named(wrapper, {arrow.arguments.back()});
    return arrow.kind == TypeKind::Effectful && arrow.row.empty() ? arrow.arguments[0] : Type::of(arrow);
  });
}

void hoist_operand(core::Definition& definition, Expr& operand, std::vector<Expr>& steps) {
  if (operand.kind >= Kind::Integer && operand.kind <= Kind::Local) return;
  const Builder build(definition, operand.span);
  const core::LocalId local = build.new_local({}, operand.type);
  steps.push_back(build.let(local, std::move(operand)));
  operand = build.local(local);
}

}  // namespace codex::roc
