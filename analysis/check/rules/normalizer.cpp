#include "check/rules/normalizer.h"

#include <charconv>

#include "check/rules/arithmetic.h"

namespace codex::check::rules {
namespace {

std::string_view spelling(Op op) {
  switch (op) {
    case Op::Add: return "+";
    case Op::Subtract: return "-";
    case Op::Multiply: return "*";
    case Op::Divide: return "/";
    case Op::Ampersand: return "&";
    default: return "Cons";
  }
}

}  // namespace

Node Normalizer::definition_of(Name name) {
  const auto [entry, is_new] = definitions_.try_emplace(name);
  if (is_new) {
    const units::Symbol symbol = inspection_.unit.scope->value(name, inspection_.id);
    if (symbol.kind == units::Symbol::Kind::Definition) entry->second = inspection_.read(symbol.item).root();
  }
  return entry->second;
}

Term Normalizer::call(std::string_view name, const std::vector<Term>& arguments) {
  return reduce(terms_.apply(terms_.name(Name::of(name)), arguments));
}

Term Normalizer::number(int64_t value) { return terms_.name(Name::of(std::to_string(value))); }

std::optional<int64_t> Normalizer::integer(Term term) const {
  const std::string& text = terms_.spine(term).name.text();
  int64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) return std::nullopt;
  return value;
}

Term Normalizer::evaluate(Node node, const Bindings& bindings, bool in_claim) {
  inspection_.fuel.spend();
  node = without_parentheses(node);
  const auto each = [&](syntax::Nodes parts) {
    std::vector<Term> values;
    for (const Node part : parts) values.push_back(evaluate(part, bindings, in_claim));
    return values;
  };
  switch (node.kind()) {
    case Kind::TypeName:
    case Kind::Variable:
      for (auto bound = bindings.rbegin(); bound != bindings.rend(); ++bound) {
        if (bound->first == node.name()) return bound->second;
      }
      return reduce(terms_.name(node.name()));
    case Kind::TypeApply:
    case Kind::Apply:
      return reduce(terms_.apply(evaluate(node[0], bindings, in_claim), each(node.children(1))));
    case Kind::When: return choose(node, bindings);
    case Kind::If: {
      const Term condition = evaluate(node[0], bindings, in_claim);
      const Name truth = terms_.is_normal(condition) ? Name{} : terms_.spine(condition).name;
      if (!truth.is("True") && !truth.is("False")) return Terms::kStuck;
      return evaluate(node[truth.is("True") ? 1 : 2], bindings, in_claim);
    }
    case Kind::Let: {
      Bindings inner = bindings;
      for (const Node binding : node.children(0, 1)) {
        if (!binding[0].is(Kind::Binder)) return Terms::kStuck;
        inner.emplace_back(binding[0].name(), evaluate(binding[1], inner, in_claim));
      }
      return evaluate(node.last(), inner, in_claim);
    }
    case Kind::Boolean: return in_claim ? terms_.name(Name::of(node.source())) : terms_.truth(node.boolean());
    // Cobblestone computes with numbers and operators in a claim, but not in a body that it unfolds.
    case Kind::Integer: return in_claim ? number(node.integer()) : Terms::kStuck;
    case Kind::Binary: return in_claim ? call(spelling(node.op()), each(node.children())) : Terms::kStuck;
    case Kind::TupleType: return call(tuple_name(node.size()).text(), each(node.children()));
    case Kind::RealType: return terms_.name(Name::of(node.source()));
    default: return Terms::kStuck;
  }
}

Term Normalizer::choose(Node match, Bindings bindings) {
  const Terms::Spine subject = terms_.spine(evaluate(match[0], bindings, false));
  for (const Node arm : match.children(1)) {
    const bool several = arm[0].is(Kind::Alternatives);
    for (const Node pattern : several ? arm[0].children() : arm.children(0, arm.size() - 1)) {
      if (!pattern.is(Kind::ConstructorPattern) || pattern.name() != subject.name) continue;
      if (pattern.size() != subject.arguments.size()) continue;
      for (uint32_t field = 0; field < pattern.size(); ++field) {
        if (pattern[field].is(Kind::Binder))
          bindings.emplace_back(pattern[field].name(), subject.arguments[field]);
      }
      return evaluate(arm.last(), bindings, false);
    }
  }
  return Terms::kStuck;
}

Term Normalizer::reduce(Term application) {
  const Terms::Spine spine = terms_.spine(application);
  if (!spine.name || terms_.is_variable(spine.head)) return application;
  if (depth_ >= kMaxNesting / 4) throw OutOfFuel{};
  ++depth_;
  std::optional<Term> result = calculate(spine);
  if (!result) result = reduce_list(spine);
  const syntax::DefinitionParts callee(result ? Node{} : definition_of(spine.name));
  if (callee.body && callee.parameters.size() == spine.arguments.size()) {
    Bindings parameters;
    for (uint32_t index = 0; index < callee.parameters.size(); ++index) {
      parameters.emplace_back(callee.parameters[index].name(), spine.arguments[index]);
    }
    const Term unfolded = evaluate(callee.body, parameters, false);
    if (terms_.is_normal(unfolded)) result = unfolded;
  }
  --depth_;
  return result.value_or(application);
}

std::optional<Term> Normalizer::calculate(const Terms::Spine& call) {
  if (call.arguments.size() != 2) return std::nullopt;
  const std::optional<int64_t> a = integer(call.arguments[0]);
  const std::optional<int64_t> b = integer(call.arguments[1]);
  if (!a || !b) return std::nullopt;
  for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide}) {
    int64_t value = 0;
    if (call.name.is(spelling(op)) && checked_arithmetic(op, *a, *b, value)) return number(value);
  }
  return std::nullopt;
}

/// Each list builtin, one `Cons` at a time.
std::optional<Term> Normalizer::reduce_list(const Terms::Spine& spine) {
  const auto is = [&](std::string_view name, size_t arity) {
    return spine.name.is(name) && spine.arguments.size() == arity;
  };
  if (spine.arguments.empty()) return std::nullopt;
  const Terms::Spine list = terms_.spine(spine.arguments[0]);
  const bool empty = list.name.is("Nil") && list.arguments.empty();
  if (!empty && !(list.name.is("Cons") && list.arguments.size() == 2)) return std::nullopt;
  const Term last = spine.arguments.back();
  const auto on_tail = [&](std::vector<Term> arguments) {
    arguments[0] = list.arguments[1];
    return call(spine.name.text(), arguments);
  };
  const auto cons = [&](Term head, Term tail) { return call("Cons", {head, tail}); };

  if (is("list-length", 1)) return empty ? number(0) : call("+", {number(1), on_tail(spine.arguments)});
  if (is("&", 2) || is("list-push", 2) || is("list-snoc", 2)) {
    if (!empty) return cons(list.arguments[0], on_tail(spine.arguments));
    return is("&", 2) ? last : cons(last, spine.arguments[0]);
  }
  if (!is("list-at", 2) && !is("list-set-at", 3) && !is("list-insert-at", 3)) return std::nullopt;
  const int64_t index = integer(spine.arguments[1]).value_or(-1);
  if (index == 0 && is("list-insert-at", 3)) return cons(last, spine.arguments[0]);
  if (index < 0 || empty) return std::nullopt;
  if (index == 0) return is("list-at", 2) ? list.arguments[0] : cons(last, list.arguments[1]);
  std::vector<Term> further = spine.arguments;
  further[1] = number(index - 1);
  return is("list-at", 2) ? on_tail(further) : cons(list.arguments[0], on_tail(further));
}

}  // namespace codex::check::rules
