#include "core/build.h"

#include <iterator>

namespace codex::core {

using check::Type;

Expr Builder::node(Kind kind, Type type, std::vector<Expr> parts) const {
  return {.kind = kind, .type = type, .span = span_, .parts = std::move(parts)};
}

Expr Builder::named(Kind kind, Type type, Name name, int64_t number, std::vector<Expr> parts) const {
  return {
      .kind = kind, .type = type, .span = span_, .name = name, .number = number, .parts = std::move(parts)};
}

Expr Builder::integer(int64_t value) const { return named(Kind::Integer, Type::integer(), {}, value); }

Expr Builder::boolean(bool value) const { return named(Kind::Boolean, Type::boolean(), {}, value ? 1 : 0); }

Expr Builder::text(std::string value) const {
  return {.kind = Kind::Text, .type = Type::text(), .span = span_, .text = std::move(value)};
}

Expr Builder::nothing() const { return node(Kind::Nothing, Type::nothing()); }

LocalId Builder::new_local(Name name, Type type) const {
  definition_->locals.push_back({name, type});
  return static_cast<LocalId>(definition_->locals.size() - 1);
}

LocalId Builder::new_parameter(Name name, Type type) const {
  ++definition_->arity;
  return new_local(name, type);
}

Expr Builder::local(LocalId id) const { return named(Kind::Local, definition_->locals[id].type, {}, id); }

Expr Builder::bind(LocalId id) const { return named(Kind::Bind, definition_->locals[id].type, {}, id); }

Expr Builder::let(LocalId id, Expr value) const {
  return node(Kind::Let, Type::nothing(), parts_of(bind(id), std::move(value)));
}

Expr Builder::global(DefId id, Type type) const {
  return {.kind = Kind::Global, .type = type, .span = span_, .name = id.name(), .definition = id};
}

Expr Builder::call(Expr callee, std::vector<Expr> arguments) const {
  if (arguments.empty()) return callee;
  Expr result = node(Kind::Call, check::signature_of(callee.type, arguments.size()).result);
  result.parts = callee.is(Kind::Call) ? std::move(callee.parts) : parts_of(std::move(callee));
  result.parts.insert(result.parts.end(), std::make_move_iterator(arguments.begin()),
                      std::make_move_iterator(arguments.end()));
  return result;
}

Expr Builder::binary(Op op, Type type, Expr left, Expr right) const {
  Expr result = node(Kind::Binary, type, parts_of(std::move(left), std::move(right)));
  result.op = op;
  return result;
}

Expr Builder::conditional(Expr condition, Expr then, Expr otherwise) const {
  const Type type = then.type;
  return node(Kind::If, type, parts_of(std::move(condition), std::move(then), std::move(otherwise)));
}

Expr Builder::block(std::vector<Expr> steps) const {
  if (steps.size() == 1) return std::move(steps[0]);
  const Type type = steps.back().type;
  return node(Kind::Block, type, std::move(steps));
}

Expr Builder::lambda(const std::vector<LocalId>& parameters, Expr body, check::Row row) const {
  std::vector<Type> types;
  std::vector<Expr> parts;
  for (const LocalId parameter : parameters) {
    types.push_back(definition_->locals[parameter].type);
    parts.push_back(bind(parameter));
  }
  const Type type = Type::function(types, body.type, std::move(row));
  parts.push_back(std::move(body));
  return node(Kind::Lambda, type, std::move(parts));
}

Expr Builder::arm(Expr pattern, Expr body) const {
  const Type type = body.type;
  return node(Kind::Arm, type, parts_of(std::move(pattern), std::move(body)));
}

}  // namespace codex::core
