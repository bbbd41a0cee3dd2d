// Whether a proof shows the equality that its signature claims.
#include <algorithm>

#include "check/rules/normalizer.h"

namespace codex::check::rules {
namespace {

struct Equation {
  Term left = Terms::kStuck;
  Term right = Terms::kStuck;
};

Node under_quantifiers(Node claim) {
  while (claim.is(Kind::ForAll)) claim = claim.last();
  return claim;
}

class ClaimCheck {
 public:
  explicit ClaimCheck(Inspection& inspection)
      : inspection_(inspection), terms_(inspection.fuel), normalizer_(inspection, terms_) {}

  void direct(Node claim, Node proof) { prove(instance_of(claim, {}), proof); }

  /// False if the claim is not one that induction can check.
  bool induction(Node claim, Node proof) {
    const Name subject = without_parentheses(proof[0]).name();
    Node subject_type;
    for (; claim.is(Kind::ForAll); claim = claim.last()) {
      variables_.emplace_back(claim[0].name(), terms_.variable(claim[0].name()));
      if (claim[0].name() == subject) subject_type = claim[0][0];
    }
    const Name type = (subject_type.is(Kind::TypeApply) ? subject_type[0] : subject_type).name();
    const std::vector<Constructor> constructors = constructors_of(type);
    if (constructors.empty() || !claim.is(Kind::Equality)) return false;

    bool checked = true;
    for (const Constructor& constructor : constructors) {
      Node found;
      for (const Node arm : proof.children(1)) {
        if (!found && arm[0].name() == constructor.name) found = arm;
      }
      if (!found) {
        inspection_.report(Code::NonExhaustiveMatch, proof[0],
                           fmt::format("This induction has no case for `{}`", constructor.name));
      } else {
        checked = induction_case(claim, subject, type, constructor, found) && checked;
      }
    }
    return checked;
  }

 private:
  std::vector<Constructor> constructors_of(Name type) const {
    if (type.is("List") || type.is("LinkedList")) {
      return {{Name::of("Nil"), {}}, {Name::of("Cons"), {Type{}, Type::named(type)}}};
    }
    const TypeDeclaration* sum = type ? inspection_.declaration_of(Type::named(type)) : nullptr;
    return sum != nullptr ? sum->constructors : std::vector<Constructor>{};
  }

  /// The pattern names the fields, and then a hypothesis for each field of the subject's own type.
  bool induction_case(Node equality, Name subject, Name type, const Constructor& constructor, Node arm) {
    std::vector<Name> names;
    for (const Node part : arm[0].children()) {
      if (part.is(Kind::Binder)) names.push_back(part.name());
    }
    if (names.size() < constructor.fields.size()) return false;
    const Bindings quantified = variables_;
    const auto claim_for = [&](Term value) {
      Bindings bindings = quantified;
      bindings.emplace_back(subject, value);
      return instance_of(equality, bindings);
    };
    std::vector<Term> fields;
    size_t next_hypothesis = constructor.fields.size();
    for (const Type field : constructor.fields) {
      const Name name = names[fields.size()];
      fields.push_back(terms_.variable(name));
      variables_.emplace_back(name, fields.back());
      if (field.is(TypeKind::Named) && field->name == type && next_hypothesis < names.size()) {
        facts_.emplace_back(names[next_hypothesis++], claim_for(fields.back()));
      }
    }
    prove(claim_for(terms_.apply(terms_.name(constructor.name), fields)), arm.last());
    variables_ = quantified;
    facts_.clear();
    return true;
  }

  Equation instance_of(Node claim, const Bindings& bindings) {
    if (!claim.is(Kind::Equality)) return {};
    return {normalizer_.normalize(claim[0], bindings), normalizer_.normalize(claim[1], bindings)};
  }

  std::string text(Equation equation) const {
    return fmt::format("`{} === {}`", terms_.text(equation.left), terms_.text(equation.right));
  }

  void prove(Equation goal, Node proof) {
    const Equation shown = conclusion(proof);
    const std::string before = text(shown);
    if (terms_.unify(goal.left, shown.left) && terms_.unify(goal.right, shown.right)) return;
    const bool is_refl = without_parentheses(proof).name().is("Refl");
    inspection_.report(
        Code::TypeMismatch, proof,
        fmt::format("The claim comes to {}, but {}", text(goal),
                    is_refl ? "`Refl` needs both sides to be the same" : "this shows " + before));
  }

  /// What a proof term shows. One that is assumed, or already reported, agrees with everything.
  Equation conclusion(Node proof) {
    const Call call(proof);
    if (call.node.is(Kind::Let)) {
      for (const Node binding : call.node.children(0, 1))
        facts_.emplace_back(binding[0].name(), conclusion(binding[1]));
      return conclusion(call.node.last());
    }
    if (!call.name()) return {};
    for (auto fact = facts_.rbegin(); fact != facts_.rend(); ++fact) {
      if (fact->first == call.name()) return fact->second;
    }
    if (inspection_.is_builtin(call.head)) return by_builtin(call);

    Node claim = syntax::DefinitionParts(normalizer_.definition_of(call.name())).signature;
    if (!under_quantifiers(claim).is(Kind::Equality)) return {};
    Bindings arguments;
    for (const Node argument : call.arguments) {
      if (!claim.is(Kind::ForAll)) break;
      arguments.emplace_back(claim[0].name(), normalizer_.normalize(argument, variables_));
      claim = claim.last();
    }
    return instance_of(claim, arguments);
  }

  Equation by_builtin(const Call& call) {
    const auto is = [&](std::string_view name, size_t arity) {
      return call.name().is(name) && call.arguments.size() == arity;
    };
    const Term any = terms_.hole();
    if (is("Refl", 0)) return {any, any};
    if (call.arguments.empty()) return {};
    const Equation first = conclusion(call.arguments[0]);
    if (is("sym", 1)) return {first.right, first.left};
    if (is("cong", 1)) return {terms_.apply(any, {first.left}), terms_.apply(any, {first.right})};
    if (is("app-cong", 1)) return {terms_.apply(first.left, {any}), terms_.apply(first.right, {any})};
    if (!is("trans", 2)) return {};
    const Equation second = conclusion(call.arguments[1]);
    if (terms_.unify(first.right, second.left)) return {first.left, second.right};
    inspection_.report(Code::TypeMismatch, call.arguments[1],
                       fmt::format("This shows {}, which does not go on from {}", text(second), text(first)));
    return {};
  }

  Inspection& inspection_;
  Terms terms_;
  Normalizer normalizer_;
  Bindings variables_;
  std::vector<std::pair<Name, Equation>> facts_;
};

}  // namespace

void check_claims(Inspection& inspection) {
  const Node claim = inspection.parts.signature;
  const Node proof = without_parentheses(inspection.parts.body);
  bool verified = false;
  if (claim.is(Kind::Equality) || claim.is(Kind::ForAll)) inspection.read(inspection.id);
  if (claim.is(Kind::Equality)) ClaimCheck(inspection).direct(claim, proof);
  if (claim.is(Kind::ForAll) && proof.is(Kind::Induction))
    verified = ClaimCheck(inspection).induction(claim, proof);

  for (const Node node : inspection.nodes()) {
    if (node.is(Kind::Induction) && !(verified && node == proof)) {
      inspection.report(
          Code::InductionUnverified, node[0],
          "This induction is taken on trust: it is checked only as the whole proof of a `for all` "
          "equality over a sum, with every field named");
    } else if (node.is(Kind::Variable) && node.name().is("assume") && inspection.is_builtin(node)) {
      inspection.report(Code::AxiomAssumed, node,
                        fmt::format("`{}` is assumed, not proved", inspection.definition.name()));
    }
  }
}

}  // namespace codex::check::rules
