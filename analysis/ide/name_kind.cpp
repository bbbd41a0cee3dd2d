#include "ide/name_kind.h"

#include "builtins/builtins.h"

namespace codex::ide {

NameKind kind_of(const units::Symbol& symbol, const syntax::PlacedItem* declaration) {
  using Kind = units::Symbol::Kind;
  const syntax::Node root = declaration != nullptr ? declaration->item->root() : syntax::Node{};
  switch (symbol.kind) {
    case Kind::Builtin:
      return builtins::arity(*builtins::find(symbol.name)) > 0 ? NameKind::Function : NameKind::Constant;
    case Kind::Definition: {
      const syntax::DefinitionParts parts(root);
      const bool is_function = parts.parameters.size() > 0 || parts.signature.is(syntax::Kind::Function);
      return is_function || parts.signature.is(syntax::Kind::Effectful) ? NameKind::Function
                                                                        : NameKind::Constant;
    }
    case Kind::Constructor: return NameKind::Constructor;
    case Kind::Operation: return NameKind::Operation;
    case Kind::Method: return NameKind::Method;
    case Kind::Effect: return NameKind::Effect;
    case Kind::Class: return NameKind::Class;
    case Kind::Type:
      return root.is(syntax::Kind::RecordType) ? NameKind::Record
             : root.is(syntax::Kind::SumType)  ? NameKind::Sum
                                               : NameKind::Type;
    default: return NameKind::Function;
  }
}

}  // namespace codex::ide
