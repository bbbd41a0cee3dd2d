#include "check/type.h"

#include <algorithm>
#include <utility>

#include "base/interner.h"
#include "base/size_limits.h"

namespace codex::check {
namespace {

struct Entry {
  TypeData data;
  uint32_t size = 1;
  bool has_variables = false;
  bool has_qualifiers = false;

  Entry() = default;
  explicit Entry(const TypeData& shape)
      : data(shape),
        has_variables(shape.kind == TypeKind::Variable),
        has_qualifiers(shape.kind == TypeKind::Linear || shape.row.tail) {
    for (const Type argument : data.arguments) {
      size = std::min(size + argument.size(), kMaxTypeSize + 1);
      has_variables = has_variables || argument.has_variables();
      has_qualifiers = has_qualifiers || argument.has_qualifiers();
    }
  }
  bool operator==(const TypeData& other) const { return data == other; }
};

// Never destroyed: a worker may still read a type while the process exits.
Interner<Entry>& table() {
  static auto* const interner = new Interner<Entry>;
  return *interner;
}

Type plain(TypeKind kind) { return Type::of({.kind = kind}); }

void match_into(Type general, Type instance, Substitution& found) {
  if (!general.has_variables()) return;
  if (general.is(TypeKind::Variable)) {
    const auto is_known = [&](const auto& entry) { return entry.first == general->name; };
    if (std::none_of(found.begin(), found.end(), is_known)) found.emplace_back(general->name, instance);
    if (!general->arguments.empty() && !instance->arguments.empty()) {
      match_into(general->arguments[0], instance->arguments.back(), found);
    }
    return;
  }
  const auto wraps_only = [](Type one, Type other) {
    return (one.is(TypeKind::Linear) || one.is(TypeKind::Effectful)) && one->kind != other->kind;
  };
  if (wraps_only(general, instance)) return match_into(general->arguments[0], instance, found);
  if (wraps_only(instance, general)) return match_into(general, instance->arguments[0], found);
  const size_t shared = std::min(general->arguments.size(), instance->arguments.size());
  for (size_t i = 0; i < shared; ++i) match_into(general->arguments[i], instance->arguments[i], found);
}

}  // namespace

void Row::add(Label label) {
  const auto is_before = [](const Label& a, const Label& b) {
    return a.name == b.name ? a.scope.text() < b.scope.text() : a.name.text() < b.name.text();
  };
  const auto at = std::lower_bound(labels.begin(), labels.end(), label, is_before);
  if (at == labels.end() || *at != label) labels.insert(at, label);
}

Type Type::of(const TypeData& data) {
  if (data.kind == TypeKind::Error) return {};
  Fingerprint hash =
      mix(static_cast<uint64_t>(data.kind), static_cast<uint64_t>(data.mode), data.name.index,
          static_cast<uint64_t>(data.low), static_cast<uint64_t>(data.high), data.row.tail.index);
  for (const Type argument : data.arguments) hash = mix(hash, argument.index);
  for (const Label& label : data.row.labels) hash = mix(hash, label.name.index, label.scope.index);
  return {table().intern(data, hash)};
}

const TypeData& Type::operator*() const { return table()[index].data; }

bool Type::has_variables() const { return table()[index].has_variables; }

bool Type::has_qualifiers() const { return table()[index].has_qualifiers; }

uint32_t Type::size() const { return table()[index].size; }

bool Type::is(TypeKind kind) const { return (**this).kind == kind; }

Type Type::integer() {
  static const Type kType = plain(TypeKind::Integer);
  return kType;
}

Type Type::real() {
  static const Type kType = plain(TypeKind::Real);
  return kType;
}

Type Type::text() {
  static const Type kType = plain(TypeKind::Text);
  return kType;
}

Type Type::boolean() {
  static const Type kType = plain(TypeKind::Boolean);
  return kType;
}

Type Type::character() {
  static const Type kType = plain(TypeKind::Char);
  return kType;
}

Type Type::nothing() {
  static const Type kType = plain(TypeKind::Nothing);
  return kType;
}

Type Type::undecided() {
  static const Type kType = variable(Name::of("_"));
  return kType;
}

Type Type::list(Type element) { return of({.kind = TypeKind::List, .arguments = {element}}); }

Type Type::variable(Name name) { return of({.kind = TypeKind::Variable, .name = name}); }

Type Type::named(Name name, std::vector<Type> arguments) {
  return of({.kind = TypeKind::Named, .name = name, .arguments = std::move(arguments)});
}

Type Type::function(const std::vector<Type>& parameters, Type result, Row row) {
  for (size_t i = parameters.size(); i-- > 0;) {
    result =
        of({.kind = TypeKind::Function, .arguments = {parameters[i], result}, .row = std::exchange(row, {})});
  }
  return result;
}

Signature signature_of(Type type, size_t arity) {
  Signature signature;
  const auto absorb = [&](const Row& row) {
    for (const Label& label : row.labels) signature.row.add(label);
    if (row.tail) signature.row.tail = row.tail;
  };
  if (type.is(TypeKind::Effectful)) {
    absorb(type->row);
    type = type->arguments[0];
  }
  for (; type.is(TypeKind::Function) && signature.parameters.size() < arity; type = type->arguments[1]) {
    signature.parameters.push_back(type->arguments[0]);
    absorb(type->row);
  }
  signature.result = type;
  return signature;
}

Type representation(Type type) {
  while (type.is(TypeKind::Unit) || type.is(TypeKind::Linear)) type = type->arguments[0];
  return type;
}

bool mentions(Type type, Name variable) {
  if (!type.has_variables()) return false;
  if (type.is(TypeKind::Variable) && type->name == variable) return true;
  return std::any_of(type->arguments.begin(), type->arguments.end(),
                     [&](Type argument) { return mentions(argument, variable); });
}

Type substitute(Type type, const Substitution& substitution) {
  if (!type.has_variables() || substitution.empty()) return type;
  TypeData data = *type;
  for (Type& argument : data.arguments) argument = substitute(argument, substitution);
  for (const auto& [name, replacement] : substitution) {
    if (!type.is(TypeKind::Variable) || name != type->name) continue;
    if (data.arguments.empty() || (replacement->arguments.empty() && !replacement.is(TypeKind::Variable) &&
                                   !replacement.is(TypeKind::Named)))
      return replacement;
    // In `f a`, what stands for `f` gives up its last argument.
    const Type argument = data.arguments[0];
    data = *replacement;
    if (!data.arguments.empty()) data.arguments.pop_back();
    data.arguments.push_back(argument);
    break;
  }
  return Type::of(data);
}

Substitution match(Type general, Type instance) {
  Substitution found;
  match_into(general, instance, found);
  return found;
}

}  // namespace codex::check
