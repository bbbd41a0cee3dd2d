#include <algorithm>
#include <limits>
#include <utility>

#include "eval/compiler.h"
#include "eval/stop.h"

namespace codex::eval {

using core::Kind;

void Compiler::list(const Expr& expr, Register to) {
  std::vector<Value> constants;
  for (const Expr& element : expr.parts) {
    const auto constant = literal(element);
    if (!constant) {
      const Register first = operands(expr.parts);
      emit(Opcode::MakeList, first, 0, static_cast<uint32_t>(expr.parts.size()));
      return deliver(first, {to});
    }
    constants.push_back(*constant);
  }
  // A table is mentioned far more often than it is written, so its copies share a store.
  emit(Opcode::FreshList, to, linker_.add_constant(linker_.heap.list(std::move(constants))));
}

void Compiler::record(const Expr& expr, Register to) {
  const check::TypeDeclaration* declaration = linker_.program.type(expr.name);
  const size_t count = declaration != nullptr ? declaration->fields.size() : expr.parts.size();
  if (expr.parts.size() < count) return stop(Ending::Refused, "this record leaves a field without a value");
  const Register first = reserve(count);
  for (const Expr& field : expr.parts) {
    const auto index = static_cast<Register>(field.number);
    expression(field.parts[0], {first + index});
    span_ = field.span;
    if (declaration != nullptr) fit(first + index, declaration->fields[index].type);
  }
  emit(Opcode::MakeRecord, first, 0, static_cast<uint32_t>(count));
  deliver(first, {to});
}

void Compiler::store_field(const Expr& record, size_t field, const Expr& stored, Register to) {
  expression(record, {to});
  const Register held = operands({&stored, 1});
  if (const auto* declaration = declaration_of(record.type)) fit(held, declaration->fields[field].type);
  emit(Opcode::SetField, to, held, static_cast<uint32_t>(field));
}

void Compiler::record_set(const Expr& call, Register to) {
  const Expr& name = call.parts[2];
  const check::TypeDeclaration* declaration = declaration_of(call.parts[1].type);
  for (size_t i = 0; declaration != nullptr && name.is(Kind::Text) && i < declaration->fields.size(); ++i) {
    if (declaration->fields[i].name.is(name.text)) return store_field(call.parts[1], i, call.parts[3], to);
  }
  stop(Ending::Refused, "`__record-set` needs a record of a known type, and one of its fields as a literal");
}

void Compiler::construct(const Expr& constructor, Register first, size_t count) {
  const Value bare = linker_.heap.variant(constructor.name, static_cast<uint32_t>(constructor.number), {});
  if (count == 0) return load(first, bare);
  const std::vector<check::Type>& payload = payload_of(constructor);
  for (Register i = 0; i < count; ++i) fit(first + i, payload[i]);
  emit(Opcode::MakeVariant, first, linker_.add_constant(bare), static_cast<uint32_t>(count));
}

const std::vector<check::Type>& Compiler::payload_of(const Expr& constructor) const {
  const check::TypeDeclaration* sum = declaration_of(check::signature_of(constructor.type).result);
  const auto index = static_cast<size_t>(constructor.number);
  if (sum == nullptr || index >= sum->constructors.size()) {
    refuse("the type of `{}` is not in this unit", constructor.name);
  }
  return sum->constructors[index].fields;
}

const check::TypeDeclaration* Compiler::declaration_of(check::Type type) const {
  return linker_.program.type(check::representation(type)->name);
}

void Compiler::fit(Register number, check::Type declared) {
  const check::Type band = check::representation(declared);
  const bool is_bounded =
      band->low != std::numeric_limits<int64_t>::min() || band->high != std::numeric_limits<int64_t>::max();
  if (band.is(check::TypeKind::Integer) && is_bounded && !linker_.is_kernel) {
    emit(Opcode::Fit, number, band.index);
  }
}

void Compiler::guard_band(Register number, check::Type declared) {
  if (check::representation(declared)->mode == check::Mode::Plain) fit(number, declared);
}

}  // namespace codex::eval
