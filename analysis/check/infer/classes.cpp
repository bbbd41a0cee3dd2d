#include <algorithm>

#include "base/format.h"
#include "check/infer/checker.h"
#include "units/special_names.h"

namespace codex::check {
namespace {

using syntax::Kind;

/// Cobblestone looks this many levels into a type for a Real.
constexpr int kEqualityDepth = 4;

bool is_given(const std::vector<Constraint>& given, Name variable) {
  return std::any_of(given.begin(), given.end(), [&](const Constraint& constraint) {
    return constraint.type_class.is("Eq") && mentions(constraint.type, variable);
  });
}

/// The first variable of the signature in the type that no `Eq` constraint covers. A constraint reaches into
/// lists, records and sums, and no further.
Name incomparable_variable(Type type, const std::vector<Constraint>& given) {
  if (!type.has_variables() || type == Type::undecided()) return {};
  if (type.is(TypeKind::Variable) && !is_given(given, type->name)) return type->name;
  const bool is_structural = type.is(TypeKind::List) || type.is(TypeKind::Named);
  for (const Type argument : type->arguments) {
    if (const Name found = incomparable_variable(argument, is_structural ? given : std::vector<Constraint>{}))
      return found;
  }
  return {};
}

}  // namespace

bool takes_dictionary(const Scheme& scheme, const Constraint& constraint) {
  const std::vector<Type> parameters = signature_of(scheme.type).parameters;
  if (!constraint.type_class.is("Eq")) return !parameters.empty() && parameters[0] == constraint.type;
  return std::any_of(parameters.begin(), parameters.end(),
                     [&](Type parameter) { return mentions(parameter, constraint.type->name); });
}

void Checker::require_derived(Node node, Name type_class, Type type) {
  const std::string_view verb = type_class.is("Show") ? "show" : "compare";
  if (type.is(TypeKind::Function)) {
    report(Code::NoClassInstance, node.span(),
           fmt::format("`{}` cannot take {}, which is a function, `{}`. Is an argument missing?", verb,
                       quoted(node), to_text(type)));
  }
  if (!type.is(TypeKind::Named)) return;
  const TypeDeclaration* declared = environment_.type(type->name);
  if (declared != nullptr && (declared->is_broken || std::count(declared->derived.begin(),
                                                                declared->derived.end(), type_class) != 0)) {
    return;
  }
  if (environment_.value(Name::of(fmt::format("__{}_{}", verb, type->name))).symbol) return;
  relate_type(report(Code::NoClassInstance, node.span(),
                     fmt::format("`{}` cannot take `{}`, since `{}` is not declared with `deriving {}`", verb,
                                 to_text(type), type->name, type_class)),
              type->name);
}

bool Checker::lacks_equality(Type type, const TypeDeclaration* within, int depth) {
  fuel_.spend();
  type = representation(type);
  if (depth >= kEqualityDepth) return false;
  if (type.is(TypeKind::Real) || type.is(TypeKind::Vector) || type.is(TypeKind::SizedVec)) return true;
  const auto any_lacks = [&](const std::vector<Type>& parts, const TypeDeclaration* owner) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](Type part) { return lacks_equality(part, owner, depth + 1); });
  };
  if (type.is(TypeKind::Function)) return false;
  if (!type->arguments.empty()) return depth > 0 && any_lacks(type->arguments, within);
  const TypeDeclaration* declared = type.is(TypeKind::Named) ? environment_.type(type->name) : nullptr;
  if (declared == nullptr || !declared->item) return false;
  if (within != nullptr) {
    // Cobblestone sees into a field's type only if that is declared earlier.
    environment_.all_types();
    if (declared >= within) return false;
  }
  return std::any_of(declared->fields.begin(), declared->fields.end(),
                     [&](const Member& field) { return lacks_equality(field.type, declared, depth + 1); }) ||
         std::any_of(declared->constructors.begin(), declared->constructors.end(),
                     [&](const Constructor& constructor) { return any_lacks(constructor.fields, declared); });
}

void Checker::check_equality(const Obligation& obligation, Type type, const std::vector<Constraint>& given) {
  const Node node = obligation.node;
  const bool is_operator = node.is(Kind::Binary);
  const Span span = is_operator ? operator_span(node) : node.span();
  const std::string_view written = is_operator ? operator_text(node) : node.source();
  if (const Name variable = incomparable_variable(type, given)) {
    if (is_given(given, variable)) {
      report(Code::EqOnTypeVariable, span,
             fmt::format("`{}` cannot compare `{}`: `Eq {}` reaches only into lists, records and sums",
                         written, to_text(type), variable));
      return;
    }
    Diagnostic& diagnostic = report(
        Code::EqOnTypeVariable, span,
        fmt::format("`{0}` cannot compare `{1}`, since the caller chooses `{2}`. Start the signature with "
                    "`Eq {2} =>`",
                    written, to_text(type), variable));
    const Node root = body_.item->root();
    const Node signature = root.is(Kind::Definition) ? syntax::DefinitionParts(root).signature : Node{};
    if (!signature || !given.empty()) return;
    const std::string& text = body_.item->text;
    const auto start =
        static_cast<uint32_t>(text.find_first_not_of(' ', text.find(':', root.name_span().end) + 1));
    diagnostic.fixes.push_back({fmt::format("Require `Eq {}`", variable),
                                {{here({start, start}), fmt::format("Eq {} => ", variable)}}});
  } else if (!is_operator && (type.is(TypeKind::Real) || lacks_equality(type))) {
    const bool is_real = (type.is(TypeKind::Vector) ? type->arguments[0] : type).is(TypeKind::Real);
    report(is_real ? Code::RealEqualityBanned : Code::StructuralEqWithheld, span,
           fmt::format("`{}` compares with `==`, which `{}` does not have{}", written, to_text(type),
                       is_real ? ": rounding makes it unreliable" : ", since it holds a Real or a vector"));
  }
}

void Checker::check_instance_exists(Node node, const ClassDeclaration& type_class, Type type) {
  if (!type || type.is(TypeKind::Variable)) return;
  const Type base = representation(type);
  for (const uint32_t index : type_class.instances) {
    const Type head = environment_.instance(index).head;
    const auto is_like = [&](Type other) { return head->kind == other->kind && head->name == other->name; };
    if (!head || head.is(TypeKind::Variable) || is_like(type) || is_like(base)) return;
  }
  // Cobblestone finds the gap when it links, unless the class has no instance at all.
  const Code code = type_class.instances.empty() ? Code::UnknownName : Code::UnresolvedFuncOffset;
  relate(report(code, node.span(),
                fmt::format("`{}` needs an instance of `{}` for `{}`, and there is none", node.name(),
                            type_class.name, to_text(type))),
         environment_.type_site(units::dictionary_name(type_class.name)),
         fmt::format("`{}` is declared here", type_class.name));
}

void Checker::check_obligations(const std::vector<Constraint>& given) {
  for (const Obligation& obligation : obligations_) {
    const Type type = terms_.solved(obligation.type);
    if (const ClassDeclaration* declared = environment_.type_class(obligation.type_class)) {
      check_instance_exists(obligation.node, *declared, type);
    } else if (obligation.type_class.is("Eq")) {
      check_equality(obligation, type, given);
    } else if (obligation.type_class.is("Show") || obligation.type_class.is("Ord")) {
      require_derived(obligation.node, obligation.type_class, type);
    }
  }
  obligations_.clear();
}

/// What a type derives, each of its fields must have.
void Checker::check_deriving(Node root) {
  const auto check_field = [&](Node field, Name type_class) {
    const Type type = read_type(field);
    if (type_class.is("Show") || type_class.is("Ord")) {
      require_derived(field, type_class, type);
    } else if (type_class.is("Eq") && lacks_equality(type)) {
      report(representation(type).is(TypeKind::Real) ? Code::RealEqualityBanned : Code::StructuralEqWithheld,
             field.span(),
             fmt::format("`{}` cannot derive `Eq`, since `{}` has no `==`", root.name(), to_text(type)));
    }
  };
  for (const Node derived : root[2].children()) {
    for (const Node member : root[1].children()) {
      if (member.is(Kind::FieldDecl)) check_field(member[0], derived.name());
      if (!member.is(Kind::ConstructorDecl)) continue;
      for (const Node field : member[0].children()) check_field(field, derived.name());
    }
  }
}

}  // namespace codex::check
