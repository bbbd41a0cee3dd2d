#include "base/format.h"
#include "check/infer/checker.h"
#include "check/labels.h"
#include "check/type_reader.h"

namespace codex::check {

using syntax::Kind;
using units::Symbol;

Type Checker::read_type(Node type) {
  const TypeReader reader([this](Name name) {
    const TypeDeclaration* declared = environment_.type(name);
    return declared == nullptr ? Type{} : type_of(*declared);
  });
  return reader.read(type);
}

void Checker::audit(Node type) {
  fuel_.spend();
  switch (type.kind()) {
    case Kind::TypeName: return audit_name(type, 0);
    case Kind::TypeApply:
      if (!type[0].is(Kind::TypeName)) break;
      audit_name(type[0], type.size() - 1);
      for (const Node argument : type.children(1)) audit(argument);
      return;
    case Kind::Label: return audit_label(type);
    case Kind::Constraint: audit_class_name(type); break;
    case Kind::Bounded:
      if (const Type base = read_type(type[0]); base && !read_type(type)) {
        report(Code::BoundedBaseNotInteger, type[0].span(),
               fmt::format("Only `Integer`, or a unit of it, takes bounds, but this is `{}`", to_text(base)));
      }
      break;
    case Kind::ForAll:
      audit_proposition(type[0][0]);
      bind(type[0], fresh_instance(read_type(type[0][0])), locals_.depth());
      return audit(type[1]);
    case Kind::Equality: return audit_proposition(type);
    default: break;
  }
  for (const Node child : type.children()) audit(child);
}

void Checker::audit_name(Node name, uint32_t arguments) {
  if (is_type_variable(name.name())) return;
  const bool is_list = name.name().is("List") || name.name().is("LinkedList");
  // Only the builtins' types can name a mask.
  const bool is_languages = is_language_type(name.name()) && !name.name().is("VectorMask");
  if (is_languages && !is_list && !name.name().is("Task") && !name.name().is("Vector")) return;
  const TypeDeclaration* declared = is_list ? nullptr : environment_.type(name.name());
  if (declared == nullptr && !is_languages) return report_unknown_type(name);
  if (declared != nullptr && declared->item)
    refer(name, {Symbol::Kind::Type, declared->name, declared->item});
  if (arguments == 0 || (declared == nullptr && !is_list)) return;
  const size_t wanted = is_list ? 1 : declared->parameters.size();
  if (arguments == wanted) return;
  Diagnostic& diagnostic = report(Code::TypeArity, name.span(),
                                  fmt::format("`{}` takes {} type argument{}, but is given {}", name.name(),
                                              wanted, wanted == 1 ? "" : "s", arguments));
  relate_type(diagnostic, name.name());
}

/// Any name may stand for an effect, declared or not.
void Checker::audit_label(Node label) {
  const EffectDeclaration* declared = environment_.effect(label.name());
  if (declared == nullptr) declared = environment_.effect(Name::of(root_of(label.name())));
  if (declared != nullptr) refer(label, {Symbol::Kind::Effect, declared->name, declared->item});
}

/// A proposition speaks of values and of types alike, and any other name is a variable.
void Checker::audit_proposition(Node term) {
  fuel_.spend();
  if (term.is(Kind::TypeName) || term.is(Kind::Variable)) {
    if (const Local* local = locals_.find(term.name())) {
      body_.references.push_back({term.id(), local->binder.id()});
    } else if (const TypeDeclaration* declared = environment_.type(term.name());
               declared != nullptr && declared->item) {
      refer(term, {Symbol::Kind::Type, declared->name, declared->item});
    } else if (const Symbol symbol = locals_.global(term.name(), environment_).symbol) {
      refer(term, symbol);
    }
  }
  for (const Node child : term.children()) audit_proposition(child);
}

const ClassDeclaration* Checker::audit_class_name(Node node) {
  const Name name = node.name();
  const ClassDeclaration* declared = environment_.type_class(name);
  if (declared != nullptr) {
    refer(node, {Symbol::Kind::Class, name, declared->item});
    return declared;
  }
  if (name.is("Eq") || name.is("Show") || name.is("Ord")) {
    if (node.is(Kind::Instance)) {
      report(Code::UndefinedTypeName, node.name_span(),
             fmt::format("`{0}` takes no instances. Write `deriving {0}` on the type", name));
    }
  } else if (is_news(node)) {
    NearName near(name.text());
    for (const ClassDeclaration& other : environment_.all_types().classes()) near.consider(other.name.text());
    suggest(report(Code::UndefinedTypeName, node.name_span(), fmt::format("No class is named `{}`", name)),
            node, near);
  }
  return nullptr;
}

void Checker::audit_type_declaration(Node root) {
  if (root.is(Kind::Conversion)) {
    for (const Node unit : {root[1], root[3]}) {
      if (unit.name()) audit_name(unit, 0);
    }
    return;
  }
  if (root.is(Kind::Error)) return;
  // A family's base is only a label: its values are always Integers.
  if (!root.is(Kind::UnitFamily)) audit(root);
  // Cobblestone does not look for the types that an operation names.
  if (root.is(Kind::Effect)) body_.diagnostics.clear();
  if (root.is(Kind::RecordType) || root.is(Kind::SumType)) check_deriving(root);
}

}  // namespace codex::check
