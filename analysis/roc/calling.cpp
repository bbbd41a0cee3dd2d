#include "roc/calling.h"

#include <algorithm>

#include "roc/idioms.h"

namespace codex::roc {

using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;
using threading::State;

Type as_argument(Type type) {
  return type.is(TypeKind::Function) ? Type::of({.kind = TypeKind::Linear, .arguments = {type}}) : type;
}

Type instantiate(Type declared, check::Substitution substitution) {
  for (auto& [variable, type] : substitution) type = as_argument(type);
  return check::substitute(declared, substitution);
}

State state_for(const threading::Closure& closure, DefId id) {
  return closure.threaded(id) ? closure.state_of(id) : closure.state();
}

const check::TypeDeclaration* Calling::declaration(Type type) const {
  type = check::representation(type);
  return type.is(TypeKind::Named) && !is_tuple(type) ? program_.type(type->name) : nullptr;
}

void Calling::add_effects(const check::Row& row, Convention& convention) const {
  for (const check::Label& label : row.labels) {
    (threading::absorbs(state_, label.name) ? convention.threaded : convention.effectful) = true;
  }
}

Convention Calling::take(Type type, size_t arity) const {
  Convention convention{.result = type};
  if (type.is(TypeKind::Effectful)) {
    add_effects(type->row, convention);
    convention.result = type->arguments[0];
  }
  while (convention.parameters.size() < arity && is_function(convention.result)) {
    const Type arrow = check::representation(convention.result);
    add_effects(arrow->row, convention);
    convention.parameters.push_back(arrow->arguments[0]);
    convention.result = arrow->arguments[1];
  }
  return convention;
}

Convention Calling::of_value(Type function) const {
  size_t arity = 0;
  for (Type arrow = check::representation(function); arrow.is(TypeKind::Function);
       arrow = arrow->arguments[1]) {
    ++arity;
    if (!arrow->row.labels.empty()) break;
  }
  Convention convention = take(function, arity);
  convention.effectful |= convention.threaded && !is_kernel();
  return convention;
}

Convention Calling::of_definition(const core::Definition& definition, Type type) const {
  Convention convention = take(type, definition.arity);
  convention.threaded = closure_.threaded(definition.id);
  convention.effectful |= convention.threaded && !is_kernel();
  return convention;
}

Convention Calling::of_callee(const Expr& callee) const {
  if (callee.is(Kind::Global)) {
    const core::Definition* definition = program_.find(callee.definition);
    return definition != nullptr ? of_definition(*definition, callee.type) : Convention{};
  }
  if (const threading::Door* door = threading::Closure::door(callee, state_)) {
    return {.effectful = door->is_host_effect(), .threaded = true};
  }
  if (callee.is(Kind::Builtin)) {
    const Idiom* idiom = find_idiom(callee.name.text(), On::Any, false);
    return {.effectful = idiom != nullptr && idiom->is_effectful()};
  }
  if (callee.is(Kind::Operation)) return {.effectful = true};
  return callee.is(Kind::Constructor) ? Convention{} : of_value(callee.type);
}

bool Calling::is_called(const core::Definition& definition) const {
  if (definition.arity > 0 || definition.id == program_.opening) return true;
  const Convention convention = of_definition(definition);
  // Roc allows a cycle only between functions. A function inside a constant is how one usually comes about.
  return convention.effectful || convention.threaded || is_generic(definition.type) ||
         types_.holds_function(definition.type) || in_one_cycle(definition.id, definition.id);
}

bool Calling::agree(Type one, Type other) const {
  one = check::representation(one);
  other = check::representation(other);
  if (one == other) return true;
  const auto all_agree = [&](const std::vector<Type>& these, const std::vector<Type>& those) {
    return std::equal(these.begin(), these.end(), those.begin(), those.end(),
                      [&](Type a, Type b) { return agree(a, b); });
  };
  if (one->kind != other->kind) return true;
  if (!one.is(TypeKind::Function)) return all_agree(one->arguments, other->arguments);
  const Convention a = of_value(one);
  const Convention b = of_value(other);
  return a.effectful == b.effectful && a.threaded == b.threaded && all_agree(a.parameters, b.parameters) &&
         agree(a.result, b.result);
}

bool Calling::calls(const Expr& expr, bool Convention::* trait) const {
  if (expr.is(Kind::Lambda)) return false;
  if (expr.is(Kind::Call) && of_callee(expr.parts[0]).*trait) return true;
  return std::any_of(expr.parts.begin(), expr.parts.end(),
                     [&](const Expr& part) { return calls(part, trait); });
}

}  // namespace codex::roc
