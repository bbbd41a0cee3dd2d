#include "ide/expected_type.h"

namespace codex::ide {

check::Type expected_type(const Draft& draft, syntax::Node node) {
  using syntax::Kind;
  const syntax::Node parent = draft.tree.parent(node);
  const uint32_t position = draft.tree.position(node);
  const auto passed_on = [&] { return node == parent.last() ? expected_type(draft, parent) : check::Type{}; };
  switch (parent.kind()) {
    case Kind::Apply: {
      if (position == 0) return expected_type(draft, parent);
      const auto parameters = check::signature_of(draft.body.type_of(parent[0]), position).parameters;
      return parameters.size() == position ? parameters.back() : check::Type{};
    }
    case Kind::Definition:
      return check::signature_of(draft.body.type_of(parent),
                                 syntax::DefinitionParts(parent).parameters.size())
          .result;
    case Kind::FieldInit: return draft.body.type_of(parent);
    case Kind::Binary: {
      const bool has_like_sides = parent.op() != syntax::Op::Pipe && parent.op() != syntax::Op::Cons;
      return has_like_sides ? draft.body.type_of(parent[1 - position]) : check::Type{};
    }
    case Kind::Not: return check::Type::boolean();
    case Kind::If: return position == 0 ? check::Type::boolean() : expected_type(draft, parent);
    case Kind::When: return position == 0 ? check::Type{} : expected_type(draft, parent);
    case Kind::Arm: return position == 1 ? check::Type::boolean() : passed_on();
    case Kind::Paren:
    case Kind::Let:
    case Kind::Sequence:
    case Kind::Act: return passed_on();
    default: return {};
  }
}

}  // namespace codex::ide
