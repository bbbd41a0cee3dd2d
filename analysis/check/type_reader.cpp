#include "check/type_reader.h"

#include <array>
#include <mutex>
#include <string_view>

#include "base/format.h"
#include "base/fuel.h"
#include "builtins/builtins.h"
#include "syntax/lines.h"
#include "syntax/parsed_file.h"

namespace codex::check {
namespace {

using syntax::Kind;
using syntax::Node;

struct LanguageType {
  Name name;
  TypeKind kind;
  /// A length counts as one.
  uint32_t arity;
};

const LanguageType* find_language_type(Name name) {
  static const std::array<LanguageType, 12> kTypes = {{
      {Name::of("Integer"), TypeKind::Integer, 0},
      {Name::of("Text"), TypeKind::Text, 0},
      {Name::of("List"), TypeKind::List, 1},
      {Name::of("Boolean"), TypeKind::Boolean, 0},
      {Name::of("Real"), TypeKind::Real, 0},
      {Name::of("Char"), TypeKind::Char, 0},
      {Name::of("Nothing"), TypeKind::Nothing, 0},
      {Name::of("Proof"), TypeKind::Proof, 0},
      {Name::of("LinkedList"), TypeKind::LinkedList, 1},
      {Name::of("Vector"), TypeKind::Vector, 2},
      {Name::of("VectorMask"), TypeKind::Mask, 2},
      {Name::of("SizedVec"), TypeKind::SizedVec, 2},
  }};
  for (const LanguageType& type : kTypes) {
    if (type.name == name) return &type;
  }
  return nullptr;
}

Mode mode_named(Name word) {
  if (word.is("wrapping")) return Mode::Wrapping;
  if (word.is("clamping")) return Mode::Clamping;
  if (word.is("trapping")) return Mode::Trapping;
  return word.is("saturating") ? Mode::Saturating : Mode::Plain;
}

Type read_real(syntax::Nodes words) {
  TypeData real{.kind = TypeKind::Real};
  for (const Node word : words) {
    if (word.name().is("approximate")) {
      real.approximate = true;
    } else {
      real.mode = mode_named(word.name());
    }
  }
  return Type::of(real);
}

Row read_row(Node effectful) {
  Row row{.tail = effectful.name()};
  for (const Node label : effectful[0].children()) {
    if (label.is(Kind::Label)) row.add(read_label(label));
  }
  return row;
}

/// A side of a proposition is a term, which is only ever shown.
Type read_term(Node node) {
  if (!node.is(Kind::TypeApply))
    return Type::named(node.is(Kind::TypeName) ? node.name() : Name::of(node.source()));
  TypeData term = *read_term(node[0]);
  for (const Node argument : node.children(1)) term.arguments.push_back(read_term(argument));
  return Type::of(term);
}

}  // namespace

Label read_label(Node label) {
  return {label.name(), label[0].is(Kind::Text) ? Name::of(label[0].text()) : Name{}};
}

bool is_type_variable(Name name) {
  const std::string& text = name.text();
  return !text.empty() && !syntax::is_capital(text[0]);
}

bool is_language_type(Name name) { return find_language_type(name) != nullptr || name.is("Task"); }

Type TypeReader::read(Node node) const {
  switch (node.kind()) {
    case Kind::TypeName: return read_name(node.name());
    case Kind::TypeApply: return read_application(node);
    case Kind::Function: return read_function(node);
    case Kind::Effectful: {
      const Row row = read_row(node);
      const Type result = read(node[1]);
      if (row.labels.empty()) return result;
      return Type::of({.kind = TypeKind::Effectful, .arguments = {result}, .row = {row.labels}});
    }
    case Kind::Bounded: return read_bounded(node);
    case Kind::RealType: return read_real(node.children());
    case Kind::Linear:
      if (node.has(syntax::kMutable)) return read(node[0]);
      return Type::of({.kind = TypeKind::Linear, .arguments = {read(node[0])}});
    case Kind::TupleType: {
      std::vector<Type> elements;
      for (const Node element : node.children()) elements.push_back(read(element));
      return Type::named(tuple_name(node.size()), std::move(elements));
    }
    case Kind::Constrained: return read(node[1]);
    case Kind::Equality:
      return Type::of({.kind = TypeKind::Equality, .arguments = {read_term(node[0]), read_term(node[1])}});
    case Kind::ForAll: return Type::of({.kind = TypeKind::Proof});
    default: return {};
  }
}

Scheme TypeReader::read_scheme(Node signature) const {
  Scheme scheme{read(signature)};
  for (; signature.is(Kind::Constrained); signature = signature[1]) {
    for (const Constraint& constraint : read_constraints(signature[0]))
      scheme.constraints.push_back(constraint);
  }
  return scheme;
}

std::vector<Constraint> TypeReader::read_constraints(Node group) const {
  std::vector<Constraint> constraints;
  for (const Node constraint : group.children()) {
    if (constraint.is(Kind::Constraint)) constraints.push_back({constraint.name(), read(constraint[0])});
  }
  return constraints;
}

Type TypeReader::read_name(Name name) const {
  const LanguageType* language = find_language_type(name);
  if (language != nullptr && language->kind == TypeKind::Integer) return Type::integer();
  if (language != nullptr && language->arity == 0) return Type::of({.kind = language->kind});
  if (is_type_variable(name)) return Type::variable(name);
  if (const Type declared = lookup_(name)) return declared;
  // A bare generic type stands for itself applied to its own parameters.
  if (language != nullptr && language->arity == 1) {
    return Type::of({.kind = language->kind, .arguments = {Type::variable(Name::of("a"))}});
  }
  return {};
}

Type TypeReader::read_application(Node node) const {
  if (!node[0].is(Kind::TypeName)) return {};
  const Name name = node[0].name();
  const uint32_t given = node.size() - 1;
  const LanguageType* language = find_language_type(name);
  if (language != nullptr && language->kind == TypeKind::Real) return read_real(node.children(1));
  if (language != nullptr && language->arity > 0) {
    TypeData data{.kind = language->kind,
                  .arguments = {given == language->arity ? read(node.last()) : Type{}}};
    if (language->arity == 2) data.low = node[1].is(Kind::Integer) ? node[1].integer() : -1;
    return Type::of(data);
  }
  if (is_type_variable(name)) {
    return Type::of({.kind = TypeKind::Variable, .name = name, .arguments = {read(node[1])}});
  }
  const Type declared = lookup_(name);
  if (declared ? !declared.is(TypeKind::Named) || declared->arguments.size() != given : !name.is("Task"))
    return {};
  std::vector<Type> arguments;
  for (const Node argument : node.children(1)) arguments.push_back(read(argument));
  return Type::named(name, std::move(arguments));
}

Type TypeReader::read_function(Node node) const {
  std::vector<Type> parameters;
  for (const Node parameter : node.children(0, 1)) parameters.push_back(read(parameter));
  const Node result = node.last();
  if (!result.is(Kind::Effectful)) return Type::function(parameters, read(result));
  return Type::function(parameters, read(result[1]), read_row(result));
}

Type TypeReader::read_bounded(Node node) const {
  const Type base = read(node[0]);
  const bool is_unit = base.is(TypeKind::Unit);
  if (!(is_unit ? base->arguments[0] : base).is(TypeKind::Integer)) return {};
  TypeData integer{.kind = TypeKind::Integer, .mode = mode_named(node.name())};
  if (node[1].is(Kind::Integer)) integer.low = node[1].integer();
  if (node[2].is(Kind::Integer)) integer.high = node[2].integer();
  if (!is_unit) return Type::of(integer);
  return Type::of({.kind = TypeKind::Unit, .name = base->name, .arguments = {Type::of(integer)}});
}

const Scheme& builtin_scheme(Name name) {
  struct Entry {
    std::once_flag once;
    Scheme scheme;
  };
  static auto* const entries = new std::vector<Entry>(builtins::all().size());
  static const Scheme kNone;
  const builtins::Builtin* builtin = builtins::find(name);
  if (builtin == nullptr || builtin->type.empty()) return kNone;
  Entry& entry = (*entries)[static_cast<size_t>(builtin - builtins::all().data())];
  std::call_once(entry.once, [&] {
    // The types that the table names beyond the language's own.
    const TypeReader reader([](Name declared) {
      if (declared.is("Maybe")) return Type::named(declared, {Type::variable(Name::of("a"))});
      return is_language_type(declared) ? Type{} : Type::named(declared);
    });
    const CancelScope uncancellable(nullptr);
    const auto item = syntax::parse_item(fmt::format("  builtin : {}\n  builtin = 0", builtin->type));
    entry.scheme = reader.read_scheme(syntax::DefinitionParts(item->root()).signature);
  });
  return entry.scheme;
}

}  // namespace codex::check
