#include <algorithm>

#include "core/heap_marks.h"
#include "core/uses.h"
#include "eval/compiler.h"
#include "eval/primitives.h"
#include "eval/processes.h"
#include "eval/stop.h"

namespace codex::eval {

using core::Kind;

namespace {

/// No operation can have this name.
Name state_slot() { return Name::of("run-state's state"); }

/// The builtins whose meaning is instructions and not a Primitive.
std::optional<size_t> inline_arity(Name name) {
  if (name.is("get-state")) return 0;
  for (const std::string_view unary : {"set-state", "fail", "force"}) {
    if (name.is(unary)) return 1;
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> Compiler::arity_of(const Expr& callee) const {
  switch (callee.kind) {
    case Kind::Global: return linker_.function(linker_.function_of(callee.definition)).arity;
    case Kind::Constructor: return payload_of(callee).size();
    case Kind::Builtin:
      if (const Primitive* primitive = find_primitive(callee.name)) return primitive->arity;
      return inline_arity(callee.name).value_or(check::signature_of(callee.type).parameters.size());
    case Kind::Operation:
      for (const check::EffectDeclaration& effect : linker_.program.types->effects) {
        for (const check::Member& operation : effect.operations) {
          if (operation.name == callee.name) return check::signature_of(operation.type).parameters.size();
        }
      }
      return check::signature_of(callee.type).parameters.size();
    default: return std::nullopt;
  }
}

void Compiler::mention(const Expr& named, Place place) {
  const auto arity = static_cast<uint32_t>(*arity_of(named));
  if (arity == 0) return invoke(named, next_, place);
  uint32_t index = 0;
  if (named.is(Kind::Global)) {
    index = linker_.function_of(named.definition);
  } else {
    index = linker_.add_function(definition_, arity);
    Compiler wrapper(linker_, definition_, linker_.function(index), copying_pushes_);
    wrapper.span_ = span_;
    const Register first = wrapper.reserve(arity);
    wrapper.invoke(named, first, {first, true});
  }
  load(place.to, linker_.heap.closure(linker_.function(index), {}));
  deliver(place.to, place);
}

void Compiler::call(const Expr& expr, Place place) {
  const Expr& callee = expr.parts[0];
  const auto arguments = std::span(expr.parts).subspan(1);
  if (callee.is(Kind::Builtin) && special_form(expr, place)) return;
  if (arity_of(callee) != arguments.size()) {
    const Register function = operand(callee);
    return apply(function, operands(arguments), arguments.size(), place);
  }
  // A destination on top of the stack can be the callee's first register, which saves a move.
  if (place.to + 1 == next_) --next_;
  const Register first = operands(arguments);
  if (copying_pushes_.contains(&expr)) use_primitive("__linked-list-to-list", first);
  invoke(callee, first, place);
}

bool Compiler::special_form(const Expr& call, Place place) {
  const Name name = call.parts[0].name;
  const size_t count = call.parts.size() - 1;
  if (core::is_heap_mark(call)) {
    expression({.kind = Kind::Builtin, .type = call.type, .span = call.span, .name = Name::of("__heap-save")},
               {place.to});
  } else if (name.is("list-at") && count == 2) {
    const Register list = operand(call.parts[1]);
    emit(Opcode::Element, place.to, list, operand(call.parts[2]));
  } else if (name.is("__narrow") && count == 1) {
    expression(call.parts[1], {place.to});
    if (place.tail) guard_band(place.to, result_);
  } else if (name.is("__record-set") && count == 3) {
    record_set(call, place.to);
  } else if (name.is("run-state") && count == 2) {
    emit(Opcode::Bind, operand(call.parts[1]), linker_.slot_of(state_slot()));
    expression(call.parts[2], {place.to});
    emit(Opcode::Unbind, 0, 1);
  } else {
    return false;
  }
  deliver(place.to, place);
  return true;
}

void Compiler::invoke(const Expr& callee, Register first, Place place) {
  const auto count = static_cast<uint32_t>(*arity_of(callee));
  if (count == 0) reserve();
  if (callee.is(Kind::Global)) {
    emit(place.tail ? Opcode::TailCall : Opcode::Call, first, linker_.function_of(callee.definition), count);
    if (place.tail) return;
  } else if (callee.is(Kind::Constructor)) {
    construct(callee, first, count);
  } else if (callee.is(Kind::Operation)) {
    perform(callee, first);
  } else {
    builtin(callee, first);
  }
  deliver(first, place);
}

void Compiler::builtin(const Expr& callee, Register first) {
  const Name name = callee.name;
  if (const Primitive* primitive = choose_primitive(name, callee.type, linker_.is_kernel)) {
    emit(Opcode::Primitive, first, linker_.add_primitive(*primitive));
    if (linker_.is_kernel) emit(Opcode::Narrow, first);
  } else if (const auto request = request_of(name)) {
    function_.code[emit(Opcode::Schedule, first)].op = static_cast<uint8_t>(*request);
  } else if (name.is("force")) {
    const Register ignored = reserve();
    load(ignored, Value::integer(0));
    apply(first, ignored, 1, {first});
  } else if (name.is("fail")) {
    emit(Opcode::Fail, first);
  } else if (name.is("set-state")) {
    emit(Opcode::SetSlot, first, linker_.slot_of(state_slot()));
    load(first, Value::nothing());
  } else if (name.is("get-state")) {
    emit(Opcode::Slot, first, linker_.slot_of(state_slot()));
    const size_t outside = emit(Opcode::JumpIfUnset, first);
    const size_t done = emit(Opcode::Jump);
    land({outside});
    stop(Ending::Trapped, "`get-state` is outside every `run-state`");
    land({done});
  } else {
    stop(Ending::Refused, fmt::format("`{}` has no model in the interpreter", name));
  }
}

void Compiler::use_primitive(std::string_view name, Register first) {
  emit(Opcode::Primitive, first, linker_.add_primitive(*find_primitive(Name::of(name))));
}

void Compiler::perform(const Expr& operation, Register first) {
  const size_t count = *arity_of(operation);
  const Register handler = reserve();
  emit(Opcode::Slot, handler, linker_.slot_of(operation.name));
  const size_t unhandled = emit(Opcode::JumpIfUnset, handler);
  apply(handler, first, count, {first});
  const size_t done = emit(Opcode::Jump);
  land({unhandled});
  const Primitive* primitive = find_primitive(operation.name);
  if (primitive != nullptr && primitive->arity == count) {
    builtin(operation, first);
  } else {
    stop(Ending::Refused,
         fmt::format("nothing handles `{}` of the effect {}, and it has no model in the interpreter",
                     operation.name, operation.text));
  }
  land({done});
}

void Compiler::apply(Register callee, Register first, size_t count, Place place) {
  emit(place.tail ? Opcode::TailApply : Opcode::Apply, first, callee, static_cast<uint32_t>(count));
  if (!place.tail) deliver(first, place);
}

void Compiler::closure(const Expr& expr, Register to) {
  const bool is_lazy = expr.is(Kind::Lazy);
  const bool has_resume = expr.is(Kind::Clause) && expr.number == 1;
  const auto binds = std::span(expr.parts).first(expr.parts.size() - (has_resume ? 2 : 1));
  const uint32_t index = linker_.add_function(definition_, is_lazy ? 1 : static_cast<uint32_t>(binds.size()));
  Compiler inner(linker_, definition_, linker_.function(index), copying_pushes_);
  inner.span_ = span_;
  inner.reserve(inner.function_.arity);
  for (Register i = 0; i < binds.size(); ++i) {
    if (binds[i].is(Kind::Bind)) inner.locals_[binds[i].local()] = i;
  }

  const Register first = next_;
  for (const core::LocalId local : core::free_locals(expr)) {
    emit(Opcode::Move, reserve(), locals_.at(local));
    inner.locals_[local] = inner.reserve();
  }
  if (is_lazy) {
    const Register cell = reserve();
    load(cell, Value());
    emit(Opcode::MakeRecord, cell, 0, 1);
    inner.lazy_body(expr.parts.back(), inner.reserve());
  } else {
    if (const Expr& resume = expr.parts[binds.size()]; has_resume && resume.is(Kind::Bind)) {
      // Cobblestone has no continuations: `resume` gives its argument back to the clause.
      Function& identity = linker_.function(linker_.add_function(definition_, 1));
      Compiler(linker_, definition_, identity, copying_pushes_).emit(Opcode::Return);
      inner.load(inner.locals_[resume.local()] = inner.reserve(), linker_.heap.closure(identity, {}));
    }
    inner.expression(expr.parts.back(), {inner.reserve(), true});
  }
  emit(Opcode::MakeClosure, first, index, next_ - first);
  deliver(first, {to});
  next_ = first;
}

void Compiler::lazy_body(const Expr& body, Register cell) {
  const Register result = reserve();
  emit(Opcode::Field, result, cell, 0);
  const size_t first_time = emit(Opcode::JumpIfUnset, result);
  emit(Opcode::Return, result);
  land({first_time});
  expression(body, {result});
  emit(Opcode::SetField, cell, result, 0);
  emit(Opcode::Return, result);
}

}  // namespace codex::eval
