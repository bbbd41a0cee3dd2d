#include "core/body_lowering.h"

namespace codex::core {

using check::Type;
using syntax::Node;
using units::Symbol;

Expr BodyLowering::variable(Node node) {
  const Builder build = at(node);
  const Type type = type_of(node);
  const check::Reference* reference = body_.reference(node);
  if (reference == nullptr) return build.node(Kind::Invalid, type);
  if (reference->binder != 0) {
    const LocalId local = locals_[reference->binder];
    return build.named(local == UINT32_MAX ? Kind::Invalid : Kind::Local, type, {}, local);
  }
  if (is_proof(type)) return build.nothing();
  const Symbol& symbol = reference->symbol;
  switch (symbol.kind) {
    case Symbol::Kind::Builtin: return builtin(node);
    case Symbol::Kind::Definition:
      return dictionaries_.instantiate(symbol.item, declarations_.scheme(symbol), type, node.span());
    case Symbol::Kind::Constructor: return build.named(Kind::Constructor, type, node.name(), symbol.member);
    case Symbol::Kind::Operation: {
      Expr operation = build.named(Kind::Operation, type, node.name());
      operation.text = symbol.item.name().text();
      return operation;
    }
    case Symbol::Kind::Method: {
      const check::ClassDeclaration* type_class = declarations_.type_class(symbol.item.name());
      if (type_class == nullptr || symbol.member >= type_class->methods.size()) break;
      return dictionaries_.method(*type_class, symbol.member, type, node.span());
    }
    case Symbol::Kind::Derived: return derived_value(node, symbol);
    default: break;
  }
  return build.node(Kind::Invalid, type);
}

Expr BodyLowering::builtin(Node node) {
  const Type type = type_of(node);
  const Name name = node.name();
  if ((name.is("show") || name.is("compare")) && type.is(check::TypeKind::Function)) {
    const Name type_class = Name::of(name.is("show") ? "Show" : "Ord");
    if (auto derived = dictionaries_.derived_function(type_class, type->arguments[0], node.span()))
      return std::move(*derived);
  }
  return at(node).named(Kind::Builtin, type, name);
}

Expr BodyLowering::derived_value(Node node, const Symbol& symbol) {
  const Builder build = at(node);
  const Type type = type_of(node);
  const check::TypeDeclaration* declared = declarations_.type(symbol.name);
  if (declared == nullptr || declared->item != symbol.item) {
    return dictionaries_.instantiate(derived_id(symbol.item, symbol.name), declarations_.scheme(symbol), type,
                                     node.span());
  }
  const bool is_unit = declared->form == check::TypeDeclaration::Form::Unit;
  const check::Signature signature = check::signature_of(type);
  if (signature.parameters.size() != (is_unit ? 1 : declared->fields.size()))
    return build.node(Kind::Invalid, type);
  Expr value = build.named(is_unit ? Kind::Retype : Kind::Record, signature.result, declared->name);
  std::vector<LocalId> parameters;
  for (const Type parameter : signature.parameters) {
    const int64_t index = std::ssize(parameters);
    const Name name = is_unit ? Name::of("amount") : declared->fields[parameters.size()].name;
    Expr argument = build.local(parameters.emplace_back(build.new_local(name, parameter)));
    value.parts.push_back(is_unit ? argument
                                  : build.named(Kind::FieldValue, parameter, name, index, {argument}));
  }
  return parameters.empty() ? value : build.lambda(parameters, std::move(value));
}

}  // namespace codex::core
