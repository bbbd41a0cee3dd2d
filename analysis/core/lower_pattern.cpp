#include "core/body_lowering.h"

namespace codex::core {

using check::Type;
using syntax::Node;
using Syntax = syntax::Kind;

Expr BodyLowering::match(Node node) {
  Expr match = at(node).node(Kind::Match, type_of(node), parts_of(expression(node[0])));
  const auto add_arm = [&](Node arm, Node alternative) {
    Expr lowered = at(arm).node(arm.is(Syntax::Arm) ? Kind::Arm : Kind::Invalid, match.type,
                                parts_of(pattern(alternative)));
    lowered.parts.push_back(expression(arm[2]));
    if (arm[1]) lowered.parts.push_back(expression(arm[1]));
    match.parts.push_back(std::move(lowered));
  };
  for (const Node arm : node.children(1)) {
    if (!arm[0].is(Syntax::Alternatives)) {
      add_arm(arm, arm[0]);
      continue;
    }
    for (const Node alternative : arm[0].children()) {
      fuel_.spend();
      add_arm(arm, alternative);
    }
  }
  return match;
}

Expr BodyLowering::pattern(Node node) {
  const Type type = type_of(node);
  Expr lowered = at(node).named(Kind::Invalid, type, node.name());
  switch (node.kind()) {
    case Syntax::Integer:
    case Syntax::Real:
    case Syntax::Text:
    case Syntax::Char:
    case Syntax::Boolean: return literal(node);
    case Syntax::Binder: return at(node).bind(declare(node));
    case Syntax::Wildcard: return at(node).node(Kind::Wildcard, type);
    case Syntax::VectorPattern: lowered.kind = Kind::VectorPattern; break;
    case Syntax::TuplePattern:
      lowered.kind = Kind::ConstructorPattern;
      lowered.name = Name::of("MkTup" + std::to_string(node.size()));
      break;
    case Syntax::ConstructorPattern: {
      const check::Reference* reference = body_.reference(node);
      if (check::representation(type).is(check::TypeKind::List) &&
          (node.name().is("Nil") || node.name().is("Cons"))) {
        const bool is_nil = node.name().is("Nil");
        if (node.size() == (is_nil ? 0 : 2))
          lowered.kind = is_nil ? Kind::EmptyListPattern : Kind::ConsPattern;
      } else if (reference != nullptr && reference->symbol.kind == units::Symbol::Kind::Constructor) {
        lowered.kind = Kind::ConstructorPattern;
        lowered.number = reference->symbol.member;
      } else if (type.is(check::TypeKind::Unit) && node.size() == 1) {
        return pattern(node[0]);
      }
      break;
    }
    default: return lowered;
  }
  for (const Node part : node.children()) lowered.parts.push_back(pattern(part));
  return lowered;
}

}  // namespace codex::core
