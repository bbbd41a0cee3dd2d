#include <algorithm>

#include "base/codes.h"
#include "core/body_lowering.h"
#include "core/salvage.h"
#include "units/special_names.h"

namespace codex::core {
namespace {

using check::Type;
using check::TypeKind;
using syntax::Node;
using Syntax = syntax::Kind;

Op core_op(syntax::Op op, Type left) {
  using enum syntax::Op;
  switch (op) {
    case Add: return Op::Add;
    case Subtract: return Op::Subtract;
    case Multiply: return Op::Multiply;
    case Divide: return Op::Divide;
    case Power: return Op::Power;
    case Equal:
    case DefinedEqual: return Op::Equal;
    case NotEqual:
    case Xor: return Op::NotEqual;
    case Less: return Op::Less;
    case Greater: return Op::Greater;
    case LessEqual: return Op::LessEqual;
    case GreaterEqual: return Op::GreaterEqual;
    case ApproxEqual: return Op::ApproxEqual;
    case ApproxExact: return Op::ApproxExact;
    case Ampersand: return check::representation(left).is(TypeKind::Boolean) ? Op::And : Op::Append;
    case Cons: return Op::Cons;
    case And: return Op::And;
    case Bar:
    case Or: return Op::Or;
    case Pipe:
    case None: break;
  }
  return Op::None;
}

/// Negative if the type has no such field.
int64_t field_index(const check::Declarations& declarations, Type type, Name field) {
  const check::TypeDeclaration* record = declarations.type(check::representation(type)->name);
  for (size_t at = 0; record != nullptr && at < record->fields.size(); ++at) {
    if (record->fields[at].name == field) return static_cast<int64_t>(at);
  }
  return -1;
}

bool is_block(Node node) { return node.is(Syntax::Let) || node.is(Syntax::Act) || node.is(Syntax::Sequence); }

}  // namespace

bool is_proof(Type type) {
  while (type.is(TypeKind::Function)) type = type->arguments[1];
  return type.is(TypeKind::Proof) || type.is(TypeKind::Equality);
}

BodyLowering::BodyLowering(const units::Unit& unit, const check::Declarations& declarations,
                           const check::Body& body, DefId id, DefId item)
    : unit_(unit),
      declarations_(declarations),
      body_(body),
      definition_{.id = id, .item = item},
      dictionaries_(declarations, definition_),
      locals_(body.item->nodes.size(), UINT32_MAX) {}

DefinitionPtr BodyLowering::run(Node definition, const std::vector<check::Constraint>& constraints,
                                Type type) {
  const syntax::DefinitionParts parts(definition);
  dictionaries_.take(constraints);
  for (const Node parameter : parts.parameters.children()) declare(parameter);
  definition_.arity = static_cast<uint32_t>(definition_.locals.size());
  definition_.name_span = definition.name_span();
  definition_.type = dictionaries_.with_parameters(type);
  try {
    definition_.body = expression(parts.body);
  } catch (const OutOfFuel&) {
    definition_.body = at(parts.body).node(Kind::Invalid, {});
  }
  bool has_error = has_errors(body_.diagnostics) || has_errors(body_.item->diagnostics);
  walk(definition_.body, [&](const Expr& expr) {
    // The error type is that of a name whose own declaration is broken.
    has_error |=
        expr.is(Kind::Invalid) || (!expr.type && expr.kind >= Kind::Local && expr.kind <= Kind::Field);
  });
  if (has_error) salvage(definition_);
  // A mismatch that is only a warning still runs.
  definition_.broken = has_error || body_.is_mistyped;
  return seal(std::move(definition_));
}

LocalId BodyLowering::declare(Node binder) {
  const LocalId local = at(binder).new_local(binder.name(), type_of(binder));
  const check::Reference* first = body_.reference(binder);
  return locals_[first != nullptr && first->binder != 0 ? first->binder : binder.id()] = local;
}

Expr BodyLowering::expression(Node node) {
  const Type type = type_of(node);
  if (type.is(TypeKind::Proof) || type.is(TypeKind::Equality)) return at(node).nothing();
  switch (node.kind()) {
    case Syntax::Integer:
    case Syntax::Real:
    case Syntax::Text:
    case Syntax::Char:
    case Syntax::Boolean: return literal(node);
    case Syntax::Variable: return variable(node);
    case Syntax::Paren: return expression(node[0]);
    case Syntax::Apply: {
      std::vector<Expr> arguments;
      arguments.reserve(node.size());
      for (const Node argument : node.children(1)) arguments.push_back(expression(argument));
      return application(node, node[0], std::move(arguments));
    }
    case Syntax::Binary: return operation(node);
    case Syntax::Negate: return compound(Kind::Negate, node);
    case Syntax::Not: return compound(Kind::Not, node);
    case Syntax::If: return compound(Kind::If, node);
    case Syntax::List: return compound(Kind::List, node);
    case Syntax::Lazy: return compound(Kind::Lazy, node);
    case Syntax::Tuple: return tuple(node);
    case Syntax::When: return match(node);
    case Syntax::Let:
    case Syntax::Act:
    case Syntax::Sequence: return block(node);
    case Syntax::Record: {
      Expr record = at(node).named(Kind::Record, type, node.name());
      for (const Node init : node.children()) {
        record.parts.push_back(field(Kind::FieldValue, init, type, parts_of(expression(init[0]))));
      }
      return record;
    }
    case Syntax::Field: return field(Kind::Field, node, type_of(node[0]), parts_of(expression(node[0])));
    case Syntax::FieldStore: {
      Expr store = field(Kind::FieldStore, node, type_of(node[0]), compound(Kind::FieldStore, node).parts);
      store.text = "=";
      return store;
    }
    case Syntax::Revised: return revision(node);
    case Syntax::Lambda: {
      Expr lambda = at(node).node(Kind::Lambda, type);
      for (const Node binder : node[0].children()) lambda.parts.push_back(at(binder).bind(declare(binder)));
      lambda.parts.push_back(expression(node[1]));
      return lambda.parts.size() == 1 ? std::move(lambda.parts[0]) : std::move(lambda);
    }
    case Syntax::For: return comprehension(node);
    case Syntax::Handle: return handler(node);
    case Syntax::Timeout:
      return at(node).node(Kind::Timeout, type, parts_of(expression(node[0]), expression(node[2])));
    case Syntax::Try: return attempt(node);
    default: {
      // What could be salvaged keeps its calls, so a half-typed definition stays in the closure.
      Expr invalid = at(node).node(Kind::Invalid, type);
      if (node.is(Syntax::Error)) invalid.parts = compound(Kind::Invalid, node).parts;
      return invalid;
    }
  }
}

Expr BodyLowering::compound(Kind kind, Node node) {
  Expr result = at(node).node(kind, type_of(node));
  result.parts.reserve(node.size());
  for (const Node child : node.children()) result.parts.push_back(expression(child));
  return result;
}

Expr BodyLowering::literal(Node node) {
  const Builder build = at(node);
  const Type type = type_of(node);
  const auto typed = [&](Kind kind, Type usual) {
    return build.named(kind, type ? type : usual, {}, node.integer());
  };
  switch (node.kind()) {
    case Syntax::Text: return build.text(node.text());
    case Syntax::Char: return typed(Kind::Char, Type::character());
    case Syntax::Boolean: return build.boolean(node.boolean());
    case Syntax::Integer: return typed(Kind::Integer, Type::integer());
    default: break;
  }
  Expr real = typed(Kind::Real, Type::real());
  if (check::representation(real.type)->approximate) {
    real.number = __builtin_bit_cast(int64_t, static_cast<double>(static_cast<float>(node.real())));
  }
  return real;
}

void BodyLowering::convert_unit(Expr& argument, Type wanted) {
  const Type given = argument.type;
  if (!given.is(check::TypeKind::Unit) || !wanted.is(check::TypeKind::Unit) || given->name == wanted->name)
    return;
  const Name name = units::conversion_name(given->name, wanted->name);
  const units::Symbol symbol = unit_.scope->value(name, definition_.item);
  const bool is_derived = symbol.kind == units::Symbol::Kind::Derived;
  if (!is_derived && symbol.kind != units::Symbol::Kind::Definition) return;
  const Builder build(definition_, argument.span);
  const DefId converter = is_derived ? derived_id(symbol.item, name) : symbol.item;
  argument =
      build.call(build.global(converter, Type::function({given}, wanted)), parts_of(std::move(argument)));
}

Expr BodyLowering::application(Node node, Node function, std::vector<Expr> arguments) {
  const std::vector<Type> wanted = check::signature_of(type_of(function), arguments.size()).parameters;
  for (size_t index = 0; index < wanted.size(); ++index) convert_unit(arguments[index], wanted[index]);
  Expr call = at(node).call(expression(function), std::move(arguments));
  call.type = type_of(node);
  if (!call.is(Kind::Call)) return call;
  const Expr& callee = call.parts[0];
  if (callee.is(Kind::Lambda) && function.is(Syntax::Variable) && call.parts.size() == callee.parts.size()) {
    // A name lowers to a lambda only if it constructs a unit or a record; with all its arguments, that is
    // done here.
    Expr constructed = std::move(call.parts[0].parts.back());
    for (size_t at = 0; at < constructed.parts.size(); ++at) {
      Expr& part = constructed.parts[at];
      (part.is(Kind::FieldValue) ? part.parts[0] : part) = std::move(call.parts[at + 1]);
    }
    constructed.span = node.span();
    return constructed;
  }
  // Codex has no literal of the type Nothing, so the round trip defines one thus. It must thread no state.
  if (definition_.name().is("nothing") && callee.is(Kind::Builtin) && callee.name.is("__heap-restore") &&
      call.parts[1].is(Kind::Builtin) && call.parts[1].name.is("__heap-save")) {
    return at(node).nothing();
  }
  if (callee.is(Kind::Builtin) && callee.name.is("__record-set") && call.parts.size() == 4 &&
      call.parts[2].is(Kind::Text)) {
    const Name name = Name::of(call.parts[2].text);
    const int64_t index = field_index(declarations_, call.parts[1].type, name);
    if (index >= 0) {
      return at(node).named(Kind::FieldStore, call.type, name, index,
                            parts_of(std::move(call.parts[1]), std::move(call.parts[3])));
    }
  }
  return call;
}

Expr BodyLowering::operation(Node node) {
  if (node.op() == syntax::Op::Pipe) return application(node, node[1], parts_of(expression(node[0])));
  Expr binary = compound(Kind::Binary, node);
  binary.op = core_op(node.op(), type_of(node[0]));
  return binary;
}

Expr BodyLowering::tuple(Node node) {
  std::vector<Expr> elements = compound(Kind::Call, node).parts;
  const Type type = type_of(node);
  const Name name = Name::of("MkTup" + std::to_string(node.size()));
  if (type->arguments.size() != elements.size())
    return at(node).node(Kind::Invalid, type, std::move(elements));
  return at(node).call(at(node).named(Kind::Constructor, Type::function(type->arguments, type), name),
                       std::move(elements));
}

Expr BodyLowering::field(Kind kind, Node node, Type record, std::vector<Expr> parts) {
  const int64_t index = field_index(declarations_, record, node.name());
  const Type type = kind == Kind::Field ? type_of(node) : kind == Kind::FieldValue ? parts[0].type : record;
  return at(node).named(index < 0 ? Kind::Invalid : kind, type, node.name(), index, std::move(parts));
}

Expr BodyLowering::revision(Node node) {
  const Type type = type_of(node);
  Expr record = expression(node[0]);
  if (node.size() == 2)
    return field(Kind::FieldStore, node[1], type, parts_of(std::move(record), expression(node[1][0])));

  // Every value is computed before the first write, since it may read the record.
  std::vector<Expr> steps;
  const auto held = [&](Expr value) {
    if (value.is(Kind::Local) || (value.kind >= Kind::Integer && value.kind <= Kind::Boolean)) return value;
    const Builder build(definition_, value.span);
    const LocalId local = build.new_local({}, value.type);
    steps.push_back(build.let(local, std::move(value)));
    return build.local(local);
  };
  record = held(std::move(record));
  for (const Node init : node.children(1)) {
    record = field(Kind::FieldStore, init, type, parts_of(std::move(record), held(expression(init[0]))));
  }
  steps.push_back(std::move(record));
  return at(node).block(std::move(steps));
}

Expr BodyLowering::comprehension(Node node) {
  const units::Symbol map = unit_.scope->value(Name::of("map-list"), definition_.item);
  if (map.kind != units::Symbol::Kind::Definition) return at(node).node(Kind::Invalid, type_of(node));
  check::Row row;
  for (const check::EffectUse& use : body_.effects) {
    if (!node[2].span().contains(body_.item->node(use.node).span())) continue;
    for (const check::Label& label : use.row.labels) row.add(label);
    if (use.row.tail) row.tail = use.row.tail;
  }
  Expr list = expression(node[1]);
  const LocalId element = declare(node[0]);
  Expr function = at(node).lambda({element}, expression(node[2]), row);
  const Type type = Type::function({function.type, list.type}, type_of(node), row);
  return at(node).call(at(node).global(map.item, type), parts_of(std::move(function), std::move(list)));
}

Expr BodyLowering::block(Node node) {
  std::vector<Expr> steps;
  append_steps(node, steps);
  return at(node).block(std::move(steps));
}

void BodyLowering::append_steps(Node node, std::vector<Expr>& steps) {
  if (node.size() == 0) steps.push_back(at(node).nothing());
  for (const Node step : node.children()) {
    if (step.is(Syntax::Binding) || step.is(Syntax::Bind)) {
      Expr value = expression(step[1]);
      Expr bound = pattern(step[0]);
      steps.push_back(
          at(step).node(Kind::Let, Type::nothing(), parts_of(std::move(bound), std::move(value))));
      if (step != node.last()) continue;
      const Expr& last = steps.back().parts[0];
      const bool gives_it = last.is(Kind::Bind) && !type_of(node).is(TypeKind::Nothing);
      steps.push_back(gives_it ? at(step).local(last.local()) : at(step).nothing());
    } else if (step == node.last() ? is_block(step) : step.is(Syntax::Let)) {
      // The names of a `let` that is a statement last until the end of the act.
      append_steps(step, steps);
    } else {
      steps.push_back(expression(step));
    }
  }
}

Expr BodyLowering::handler(Node node) {
  Expr handle = at(node).named(Kind::Handle, type_of(node), node.name(), 0, parts_of(expression(node[0])));
  for (const Node clause : node.children(1)) {
    const units::Symbol operation = unit_.scope->value(clause.name(), definition_.item);
    const size_t arity =
        operation ? check::signature_of(declarations_.scheme(operation).type).parameters.size() : 0;
    Expr lowered = at(clause).named(clause.is(Syntax::Clause) ? Kind::Clause : Kind::Invalid,
                                    type_of(clause[1]), clause.name(), clause[0].size() > arity ? 1 : 0);
    for (const Node binder : clause[0].children()) lowered.parts.push_back(at(binder).bind(declare(binder)));
    lowered.parts.push_back(expression(clause[1]));
    handle.parts.push_back(std::move(lowered));
  }
  return handle;
}

Expr BodyLowering::attempt(Node node) {
  Expr attempt = at(node).node(Kind::Try, type_of(node), parts_of(expression(node[0])));
  for (uint32_t part = 1; part <= 3; ++part) {
    attempt.parts.push_back(node[part] ? expression(node[part])
                                       : at(node).node(Kind::Block, Type::nothing()));
  }
  return attempt;
}

}  // namespace codex::core
