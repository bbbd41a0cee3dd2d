#include "eval/compiler.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/cce.h"
#include "core/list_growth.h"
#include "eval/operators.h"

namespace codex::eval {

using check::TypeKind;
using core::Kind;
using core::Op;

namespace {

Arithmetic rules_of(check::Type type) {
  type = check::representation(type);
  if (type.is(TypeKind::Vector)) type = check::representation(type->arguments[0]);
  switch (type->mode) {
    case check::Mode::Wrapping: return Arithmetic::Wrapping;
    case check::Mode::Trapping: return Arithmetic::Trapping;
    case check::Mode::Saturating: return Arithmetic::Saturating;
    default: return Arithmetic::Plain;
  }
}

bool is_small(const core::Expr& expr) {
  constexpr int64_t kLargest = std::numeric_limits<int32_t>::max();
  return expr.is(Kind::Integer) && expr.number >= -kLargest && expr.number <= kLargest;
}

}  // namespace

void Compiler::compile(Linker& linker, const core::Definition& definition, Function& function) {
  const auto copying_pushes = core::copying_pushes(definition);
  Compiler compiler(linker, definition, function, copying_pushes);
  compiler.span_ = definition.name_span;
  const check::Signature signature = check::signature_of(definition.type, definition.arity);
  for (core::LocalId parameter = 0; parameter < definition.arity; ++parameter) {
    compiler.locals_[parameter] = compiler.reserve();
    compiler.guard_band(parameter, definition.locals[parameter].type);
  }
  compiler.result_ = signature.result;
  compiler.expression(definition.body, {compiler.reserve(), true});
}

Compiler::Register Compiler::reserve(size_t count) {
  const Register first = next_;
  next_ += static_cast<Register>(count);
  // One more, for the result of a call with no arguments.
  function_.registers = std::max(function_.registers, next_ + 1);
  return first;
}

size_t Compiler::emit(Opcode opcode, uint32_t a, uint32_t b, uint32_t c) {
  function_.code.push_back({.opcode = opcode, .a = a, .b = b, .c = c});
  function_.spans.push_back(span_);
  return function_.code.size() - 1;
}

void Compiler::land(const Jumps& jumps) {
  for (const size_t jump : jumps) function_.code[jump].c = static_cast<uint32_t>(function_.code.size());
}

void Compiler::load(Register to, Value constant) {
  emit(Opcode::Constant, to, linker_.add_constant(constant));
}

void Compiler::stop(Ending ending, std::string message) {
  emit(Opcode::Stop, static_cast<uint32_t>(ending), linker_.add_message(std::move(message)));
}

void Compiler::deliver(Register from, Place place) {
  if (place.tail) {
    emit(Opcode::Return, from);
  } else if (from != place.to) {
    emit(Opcode::Move, place.to, from);
  }
}

void Compiler::expression(const Expr& expr, Place place) {
  const Register first_free = next_;
  const Span outer = std::exchange(span_, expr.span);
  switch (expr.kind) {
    case Kind::Local: deliver(locals_.at(expr.local()), place); break;
    case Kind::Global:
    case Kind::Builtin:
    case Kind::Constructor:
    case Kind::Operation: mention(expr, place); break;
    case Kind::Call: call(expr, place); break;
    case Kind::Retype:
    case Kind::Timeout: expression(expr.parts.back(), place); break;
    case Kind::If: conditional(expr, place); break;
    case Kind::Match: match(expr, place); break;
    case Kind::Block: block(expr, place); break;
    default: value(expr, place.to); deliver(place.to, place);
  }
  span_ = outer;
  next_ = first_free;
}

void Compiler::value(const Expr& expr, Register to) {
  if (const auto constant = literal(expr)) return load(to, *constant);
  switch (expr.kind) {
    case Kind::Binary: binary(expr, to); break;
    case Kind::Negate:
      emit(Opcode::Negate, to, operand(expr.parts[0]));
      if (linker_.is_kernel) emit(Opcode::Narrow, to);
      break;
    case Kind::Not: emit(Opcode::Not, to, operand(expr.parts[0])); break;
    case Kind::Lambda:
    case Kind::Lazy: closure(expr, to); break;
    case Kind::List: list(expr, to); break;
    case Kind::Record: record(expr, to); break;
    case Kind::Field:
      emit(Opcode::Field, to, operand(expr.parts[0]), static_cast<uint32_t>(expr.number));
      break;
    case Kind::FieldStore:
      store_field(expr.parts[0], static_cast<size_t>(expr.number), expr.parts[1], to);
      break;
    case Kind::Handle: handle(expr, to); break;
    case Kind::Try: attempt(expr, to); break;
    default: stop(Ending::Refused, "this code has an error");
  }
}

Compiler::Register Compiler::operand(const Expr& expr) {
  if (expr.is(Kind::Local)) return locals_.at(expr.local());
  return operands({&expr, 1});
}

Compiler::Register Compiler::operands(std::span<const Expr> exprs) {
  const Register first = next_;
  for (const Expr& expr : exprs) expression(expr, {reserve()});
  return first;
}

std::optional<Value> Compiler::literal(const Expr& expr) {
  const auto sized = [&](Value value) { return linker_.is_kernel ? narrowed(value) : value; };
  switch (expr.kind) {
    case Kind::Integer: return sized(Value::integer(expr.number));
    case Kind::Real:
      return sized(Value::floating(expr.real(),
                                   check::representation(expr.type)->approximate ? Tag::Single : Tag::Real));
    case Kind::Text: return linker_.heap.text(cce::encode(expr.text));
    case Kind::Char: return Value::scalar(Tag::Char, cce::code_of(static_cast<char32_t>(expr.number)));
    case Kind::Boolean: return Value::boolean(expr.number != 0);
    case Kind::Nothing: return Value::nothing();
    default: return std::nullopt;
  }
}

bool Compiler::are_integers(const Expr& binary) const {
  return std::all_of(binary.parts.begin(), binary.parts.end(),
                     [](const Expr& part) { return check::representation(part.type).is(TypeKind::Integer); });
}

bool Compiler::may_measure_heap(const Expr& binary) const {
  return linker_.takes_marks && binary.op != Op::Add && binary.op != Op::Multiply &&
         !binary.parts[0].is(Kind::Integer) && !binary.parts[1].is(Kind::Integer);
}

void Compiler::binary(const Expr& expr, Register to) {
  if ((expr.op == Op::And || expr.op == Op::Or) && !are_integers(expr)) {
    expression(expr.parts[0], {to});
    const size_t decided = emit(expr.op == Op::And ? Opcode::JumpUnless : Opcode::JumpIf, to);
    expression(expr.parts[1], {to});
    return land({decided});
  }
  const Arithmetic rules = linker_.is_kernel ? Arithmetic::Kernel : rules_of(expr.type);
  const bool is_plain = rules == Arithmetic::Plain && are_integers(expr) && !may_measure_heap(expr);
  const Register left = operand(expr.parts[0]);
  if (is_plain && (expr.op == Op::Add || expr.op == Op::Subtract) && is_small(expr.parts[1])) {
    const int64_t number = expr.parts[1].number;
    emit(Opcode::AddSmall, to, left, static_cast<uint32_t>(expr.op == Op::Add ? number : -number));
    return;
  }
  const Opcode opcode = !is_plain                 ? Opcode::Binary
                        : expr.op == Op::Add      ? Opcode::Add
                        : expr.op == Op::Subtract ? Opcode::Subtract
                        : expr.op == Op::Multiply ? Opcode::Multiply
                                                  : Opcode::Binary;
  const size_t at = emit(opcode, to, left, operand(expr.parts[1]));
  function_.code[at].op = static_cast<uint8_t>(expr.op);
  function_.code[at].mode = static_cast<uint8_t>(rules);
}

}  // namespace codex::eval
