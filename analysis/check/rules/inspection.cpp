#include "check/rules/inspection.h"

#include <algorithm>
#include <utility>

namespace codex::check::rules {

Inspection::Inspection(const units::Unit& in_unit, const Declarations& unit_declarations, DefId item,
                       const Body& checked, Node inspected, Verdict& verdict)
    : unit(in_unit),
      declarations(unit_declarations),
      id(item),
      body(checked),
      definition(inspected),
      parts(inspected),
      verdict_(verdict),
      type_(item.kind() == DefKind::Value ? declared_type(item) : checked.type_of(inspected)),
      parents_(checked.item->nodes.size()) {
  nodes_.reserve(parents_.size());
  if (parts.body) index(parts.body, false);
}

void Inspection::index(Node node, bool continues_call) {
  nodes_.push_back(node);
  if (node.is(Kind::Binder)) return;
  const bool calls = is_call(node);
  if (calls && !continues_call) calls_.emplace_back(node);
  const uint32_t callee = node.is(Kind::Binary) ? 1 : 0;
  for (uint32_t position = 0; position < node.size(); ++position) {
    const Node child = node[position];
    if (!child) continue;
    parents_[child.id()] = node.id();
    index(child, calls ? position == callee : continues_call && node.is(Kind::Paren));
  }
}

Node Inspection::binder(Node node) const {
  const Reference* reference = node.is(Kind::Variable) ? body.reference(node) : nullptr;
  return body.item->node(reference != nullptr ? reference->binder : 0);
}

units::Symbol Inspection::symbol(Node node) const {
  const bool is_name = node.is(Kind::Variable) || node.is(Kind::ConstructorPattern);
  const Reference* reference = is_name ? body.reference(node) : nullptr;
  return reference != nullptr ? reference->symbol : units::Symbol{};
}

DefId Inspection::definition_named(Node node) const {
  const units::Symbol named = symbol(node);
  return named.kind == units::Symbol::Kind::Definition ? named.item : DefId{};
}

Node Inspection::bound_value(Node local) const {
  const Node binding = parent(local);
  return binding.is(Kind::Binding) ? without_parentheses(binding[1]) : Node{};
}

bool Inspection::is_untyped(Node node) const {
  node = without_parentheses(node);
  if (node.is(Kind::Field)) return is_untyped(node[0]);
  const Node local = binder(node);
  if (!local) return false;
  if (const Node value = bound_value(local)) return is_untyped(value);
  const Node owner = parent(local);
  return owner ? owner.is(Kind::Group) || owner.is(Kind::For) : !parts.signature;
}

Type Inspection::declared_type(Node name) const {
  if (const Node local = binder(name)) return declared_type_of_local(local);
  const units::Symbol named = symbol(name);
  return named && named.kind != units::Symbol::Kind::Ambiguous ? declarations.scheme(named).type : Type{};
}

/// The checker's types drop `linear`, so a function's are traced back to a signature where they can be.
Type Inspection::declared_type_of_local(Node local) const {
  const Type solved = type_of(local);
  if (!solved.is(TypeKind::Function)) return solved;
  Type traced;
  if (const Node value = bound_value(local)) {
    const Call call(value);
    traced = type_after(declared_type(call.head), call.arguments.size());
  }
  for (uint32_t index = 0; index < parts.parameters.size(); ++index) {
    const Type rest = parts.parameters[index] == local ? type_after(type_, index) : Type{};
    if (rest.is(TypeKind::Function)) traced = representation(rest->arguments[0]);
  }
  return traced.is(TypeKind::Function) ? traced : solved;
}

const TypeDeclaration* Inspection::declaration_of(Type named) const {
  if (!named.is(TypeKind::Named)) return nullptr;
  read_types();
  return declarations.type(named->name);
}

std::shared_ptr<const Summary> Inspection::summary(DefId other) {
  const syntax::PlacedItem& placed = *unit.find(other);
  auto found = summary_of(unit.snapshot, placed);
  std::vector<Dependency>& known = verdict_.dependencies;
  if (std::none_of(known.begin(), known.end(), [&](const Dependency& read) { return read.item == other; })) {
    known.push_back({other, placed.item->fingerprint, found->fingerprint});
  }
  return found;
}

const syntax::Item& Inspection::read(DefId other) {
  const syntax::Item& item = *unit.find(other)->item;
  verdict_.interface = unit.interface;
  verdict_.dependencies.push_back({other, item.fingerprint});
  return item;
}

Diagnostic& Inspection::report(Code code, Span span, std::string message) {
  return verdict_.diagnostics.emplace_back(Diagnostic{code, Site::in(id, span), std::move(message)});
}

Type type_after(Type function, size_t arguments) {
  for (size_t taken = 0; taken < arguments; ++taken) {
    function = function.is(TypeKind::Function) ? function->arguments[1] : Type{};
  }
  return function;
}

}  // namespace codex::check::rules
