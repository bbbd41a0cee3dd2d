#include "roc/rewrite/adapt_calls.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/fuel.h"
#include "roc/idioms.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;

std::vector<Expr> split_off(std::vector<Expr>& parts, size_t first) {
  const auto from = parts.begin() + static_cast<ptrdiff_t>(first);
  std::vector<Expr> rest(std::make_move_iterator(from), std::make_move_iterator(parts.end()));
  parts.erase(from, parts.end());
  return rest;
}

class Adapter {
 public:
  Adapter(core::Definition& definition, const Calling& calling)
      : definition_(definition), calling_(calling) {}

  /// `wanted` is the type that the context has in Roc.
  Expr adapt(Expr expr, Type wanted) {
    fuel_.spend();
    switch (expr.kind) {
      case Kind::Local:
      case Kind::Global:
      case Kind::Builtin:
      case Kind::Constructor:
      case Kind::Operation:
      case Kind::Field: return apply(std::move(expr), {}, wanted, {});
      case Kind::Call: {
        std::vector<Expr> arguments = split_off(expr.parts, 1);
        return apply(std::move(expr.parts[0]), std::move(arguments), wanted, expr.span);
      }
      case Kind::Retype: return adapt(std::move(expr.parts[0]), wanted);
      case Kind::Lambda: return lambda(std::move(expr), wanted);
      default: adapt_parts(expr, wanted); return expr;
    }
  }

 private:
  Builder at(const Expr& expr) { return {definition_, expr.span}; }
  void adapt_in_place(Expr& expr, Type wanted) { expr = adapt(std::move(expr), wanted); }

  void adapt_parts(Expr& expr, Type wanted) {
    const bool is_container = expr.is(Kind::List) || expr.is(Kind::Record) || expr.is(Kind::Binary);
    const bool gives_part =
        expr.is(Kind::If) || expr.is(Kind::Match) || expr.is(Kind::Arm) || expr.is(Kind::Block);
    if ((gives_part && is_function(wanted)) ||
        ((gives_part || is_container) && !calling_.agree(expr.type, wanted))) {
      expr.type = wanted;
    }
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      Expr& part = expr.parts[at];
      if (at == 0 && (expr.is(Kind::Arm) || expr.is(Kind::Let))) {
        type_binders(part);
      } else if (part.is(Kind::FieldValue)) {
        adapt_in_place(part.parts[0], member_type(expr.type, 0, part.number));
      } else {
        adapt_in_place(part, wanted_of_part(expr, at, wanted));
      }
    }
  }

  Type wanted_of_part(const Expr& expr, size_t at, Type wanted) const {
    const Type own = expr.parts[at].type;
    const Type whole = check::representation(expr.type);
    switch (expr.kind) {
      case Kind::If:
      case Kind::Match: return at == 0 ? own : wanted;
      case Kind::Arm: return at == 1 ? wanted : own;
      case Kind::Block: return at + 1 == expr.parts.size() ? wanted : own;
      case Kind::Let:
        return expr.parts[0].is(Kind::Bind) ? definition_.locals[expr.parts[0].local()].type : own;
      case Kind::List: return whole->arguments.empty() ? own : whole->arguments[0];
      case Kind::FieldStore: return at == 0 ? own : member_type(expr.parts[0].type, 0, expr.number);
      case Kind::Binary:
        if (!whole.is(TypeKind::List)) return own;
        return expr.op == core::Op::Cons && at == 0 ? whole->arguments[0] : whole;
      default: return own;
    }
  }

  Type member_type(Type owner, int64_t constructor, int64_t index) const {
    owner = check::representation(owner);
    const auto at = static_cast<size_t>(index);
    if (is_tuple(owner)) return at < owner->arguments.size() ? owner->arguments[at] : Type{};
    check::TypeData marked = *owner;
    for (Type& argument : marked.arguments) argument = as_argument(argument);
    const std::vector<Type> fields =
        calling_.program().field_types(Type::of(marked), static_cast<size_t>(constructor));
    return at < fields.size() ? fields[at] : Type{};
  }

  void type_binders(const Expr& pattern) {
    for (size_t at = 0; at < pattern.parts.size(); ++at) {
      const Expr& part = pattern.parts[at];
      type_binders(part);
      if (!pattern.is(Kind::ConstructorPattern) || !part.is(Kind::Bind) || !is_function(part.type)) continue;
      definition_.locals[part.local()].type =
          member_type(pattern.type, pattern.number, static_cast<int64_t>(at));
    }
  }

  Expr lambda(Expr expr, Type wanted) {
    if (is_function(wanted)) expr.type = wanted;
    const Convention convention = calling_.of_value(expr.type);
    const size_t arity = convention.parameters.size();
    if (arity == 0) return {.type = expr.type, .span = expr.span};
    const Builder build = at(expr);
    Expr body = std::move(split_off(expr.parts, expr.parts.size() - 1)[0]);
    while (expr.parts.size() < arity && body.is(Kind::Lambda)) {
      Expr inner_body = std::move(split_off(body.parts, body.parts.size() - 1)[0]);
      for (Expr& binder : body.parts) expr.parts.push_back(std::move(binder));
      body = std::move(inner_body);
    }
    if (expr.parts.size() > arity) {
      std::vector<Expr> inner = split_off(expr.parts, arity);
      inner.push_back(std::move(body));
      body = build.node(Kind::Lambda, convention.result, std::move(inner));
    }
    std::vector<Expr> further;
    for (size_t at = 0; at < arity; ++at) {
      if (at == expr.parts.size()) {
        expr.parts.push_back(build.bind(build.new_local(Name::of("arg"), convention.parameters[at])));
        further.push_back(build.local(expr.parts[at].local()));
      }
      if (calling_.types().holds_function(convention.parameters[at])) {
        expr.parts[at].type = definition_.locals[expr.parts[at].local()].type = convention.parameters[at];
      }
    }
    expr.parts.push_back(adapt(build.call(std::move(body), std::move(further)), convention.result));
    return expr;
  }

  /// Gives a named callee its type in Roc, and says what it takes.
  Convention resolve_named(Expr& head) const {
    if (head.is(Kind::Global)) {
      const core::Definition* callee = calling_.program().find(head.definition);
      if (callee == nullptr) return {.result = head.type};
      head.type = instantiate(callee->type, check::match(callee->type, head.type));
      return calling_.of_definition(*callee, head.type);
    }
    size_t arity = SIZE_MAX;
    if (head.is(Kind::Builtin)) {
      if (const Idiom* idiom = find_idiom(head.name.text(), On::Any, false)) arity = idiom->arity();
      if (head.name.is("fail")) arity = 1;
    }
    check::Signature signature = check::signature_of(head.type, arity);
    for (size_t at = 0; head.is(Kind::Constructor) && at < signature.parameters.size(); ++at) {
      signature.parameters[at] = member_type(signature.result, head.number, static_cast<int64_t>(at));
    }
    return {std::move(signature.parameters), signature.result};
  }

  Expr apply(Expr head, std::vector<Expr> arguments, Type wanted, Span call_span) {
    const Span span = call_span.end != 0 ? call_span : head.span;
    if (!is_named(head)) {
      return apply_value(natural(std::move(head)), std::move(arguments), wanted, span);
    }
    const Builder build(definition_, span);
    const Convention convention = resolve_named(head);
    const size_t arity = convention.parameters.size();
    if (arguments.size() < arity) {
      if (head.is(Kind::Global) && arguments.empty() && fits(head, convention, wanted)) return head;
      return as_lambda(std::move(head), std::move(arguments), wanted, span, {});
    }
    const core::Definition* callee =
        head.is(Kind::Global) ? calling_.program().find(head.definition) : nullptr;
    if (arity == 0 && (head.is(Kind::Global) ? callee == nullptr || !calling_.is_called(*callee)
                                             : head.is(Kind::Constructor))) {
      head.type = convention.result;
      return head;
    }
    return call(std::move(head), convention, std::move(arguments), wanted, span);
  }

  /// Whether a definition can stand for a value of that type as it is.
  bool fits(const Expr& global, const Convention& own, Type wanted) const {
    const Convention value = calling_.of_value(wanted);
    return own.effectful == value.effectful && own.threaded == value.threaded &&
           own.parameters.size() == value.parameters.size() && calling_.agree(global.type, wanted);
  }

  /// Adapted, with the type that it has in Roc of its own accord.
  Expr natural(Expr expr) {
    if (expr.is(Kind::Local)) {
      const Type declared = definition_.locals[expr.local()].type;
      if (calling_.types().holds_function(declared))
        expr.type = instantiate(declared, generalised(declared, expr.type));
    } else if (expr.is(Kind::Field)) {
      expr.parts[0] = natural(std::move(expr.parts[0]));
      if (calling_.types().holds_function(expr.type))
        expr.type = member_type(expr.parts[0].type, 0, expr.number);
    } else {
      adapt_in_place(expr, expr.type);
    }
    return expr;
  }

  static check::Substitution generalised(Type declared, Type mentioned) {
    return is_generic(declared) ? check::match(declared, mentioned) : check::Substitution{};
  }

  /// `function` is adapted already, and `arguments` are not.
  Expr apply_value(Expr function, std::vector<Expr> arguments, Type wanted, Span span) {
    const Builder build(definition_, span);
    if (arguments.empty() && calling_.agree(function.type, wanted)) return function;
    if (!is_function(function.type)) {
      arguments.insert(arguments.begin(), std::move(function));
      return build.node(arguments.size() == 1 ? Kind::Retype : Kind::Invalid, wanted, std::move(arguments));
    }
    const Convention convention = calling_.of_value(function.type);
    if (arguments.size() >= convention.parameters.size()) {
      return call(std::move(function), convention, std::move(arguments), wanted, span);
    }
    std::vector<Expr> steps;
    function = held(definition_, std::move(function), steps);
    return as_lambda(std::move(function), std::move(arguments), wanted, span, std::move(steps));
  }

  void hold_all(std::vector<Expr>& arguments, std::vector<Expr>& steps) {
    for (Expr& argument : arguments) {
      const bool waits = is_atom(argument) || argument.is(Kind::Lambda) || names_function(argument);
      if (!waits) argument = held(definition_, natural(std::move(argument)), steps);
    }
  }

  bool names_function(const Expr& expr) const {
    const core::Definition* named =
        expr.is(Kind::Global) ? calling_.program().find(expr.definition) : nullptr;
    return named != nullptr && named->arity > 0;
  }

  Expr call(Expr callee, const Convention& convention, std::vector<Expr> arguments, Type wanted, Span span) {
    std::vector<Expr> steps;
    if (arguments.size() > convention.parameters.size() &&
        !std::all_of(arguments.begin(), arguments.end(), is_atom)) {
      hold_all(arguments, steps);
    }
    std::vector<Expr> further = split_off(arguments, convention.parameters.size());
    for (size_t at = 0; at < arguments.size(); ++at) adapt_in_place(arguments[at], convention.parameters[at]);
    // `__narrow` checks against the band of the place that it flows into.
    const Type result = callee.is(Kind::Builtin) && callee.name.is("__narrow") ? wanted : convention.result;
    Expr made = exact_call({definition_, span}, result, std::move(callee), std::move(arguments));
    return sequence(std::move(steps), apply_value(std::move(made), std::move(further), wanted, span));
  }

  /// A function of the wanted type that calls `head` with `arguments`, evaluated now, and then its own.
  Expr as_lambda(Expr head, std::vector<Expr> arguments, Type wanted, Span span, std::vector<Expr> steps) {
    const Builder build(definition_, span);
    if (!is_function(wanted)) wanted = check::signature_of(head.type, arguments.size()).result;
    const Convention convention = calling_.of_value(wanted);
    if (convention.parameters.empty()) return build.node(Kind::Invalid, wanted);
    hold_all(arguments, steps);
    Expr function = build.node(Kind::Lambda, wanted);
    for (const Type type : convention.parameters) {
      const core::LocalId parameter = build.new_local(Name::of("arg"), type);
      function.parts.push_back(build.bind(parameter));
      arguments.push_back(build.local(parameter));
    }
    function.parts.push_back(apply(std::move(head), std::move(arguments), convention.result, span));
    return sequence(std::move(steps), std::move(function));
  }

  core::Definition& definition_;
  const Calling& calling_;
  Fuel fuel_;
};

}  // namespace

void adapt_calls(core::Definition& definition, const Calling& calling) {
  const Convention convention = calling.of_definition(definition);
  for (size_t at = 0; at < convention.parameters.size(); ++at)
    definition.locals[at].type = convention.parameters[at];
  definition.body = Adapter(definition, calling).adapt(std::move(definition.body), convention.result);
}

}  // namespace codex::roc
