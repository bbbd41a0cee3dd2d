#include "core/body_lowering.h"
#include "core/derived.h"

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
  if (name.is("Nothing")) return at(node).nothing();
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
  if (symbol.item.kind() == DefKind::Type && symbol.name == symbol.item.name() &&
      type.is(check::TypeKind::Function)) {
    const LocalId amount = build.new_local(Name::of("amount"), type->arguments[0]);
    return build.lambda({amount}, build.node(Kind::Retype, type->arguments[1], {build.local(amount)}));
  }
  if (const check::InstanceDeclaration* instance = instance_of_item(declarations_, symbol.item)) {
    const std::string& name = symbol.name.text();
    const check::ClassDeclaration* type_class = declarations_.type_class(instance->type_class);
    if (type_class == nullptr) return build.node(Kind::Invalid, type);
    if (name.starts_with(type_class->name.text() + "-dict-"))
      return build.global(dictionary_id(*instance), type);
  }
  return build.global(derived_id(symbol.item, symbol.name), type);
}

}  // namespace codex::core
