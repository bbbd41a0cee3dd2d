// A definition whose type holds a proof may not get it by recursion, or by any code but proof terms.
#include <algorithm>
#include <unordered_set>

#include "check/rules/reach.h"

namespace codex::check::rules {
namespace {

constexpr db::Query kProofTypes{"proof-types"};
constexpr uint32_t kDeepestType = 64;

using ProofTypes = std::unordered_set<Name>;

bool holds_proof(Type type, const ProofTypes& declared) {
  if (type.is(TypeKind::Proof) || type.is(TypeKind::Equality)) return true;
  if (!declared.empty() && type.is(TypeKind::Named) && declared.contains(type->name)) return true;
  return std::any_of(type->arguments.begin(), type->arguments.end(),
                     [&](Type part) { return holds_proof(part, declared); });
}

/// The records and sums with a proof somewhere inside.
ProofTypes find_proof_types(const Declarations& declarations) {
  ProofTypes found;
  for (size_t before = 1; before != found.size();) {
    before = found.size();
    for (const TypeDeclaration& type : declarations.types()) {
      bool holds = false;
      for (const Member& field : type.fields) holds = holds || holds_proof(field.type, found);
      for (const Constructor& constructor : type.constructors) {
        for (const Type field : constructor.fields) holds = holds || holds_proof(field, found);
      }
      if (holds) found.insert(type.name);
    }
  }
  return found;
}

/// A function's result is no deeper than the function.
uint32_t depth_of(Type type) {
  uint32_t deepest = 1;
  for (size_t index = 0; index < type->arguments.size(); ++index) {
    const bool is_result = type.is(TypeKind::Function) && index == 1;
    deepest = std::max(deepest, depth_of(type->arguments[index]) + (is_result ? 0 : 1));
  }
  return deepest;
}

void check_term(Inspection& inspection, Node written, const ProofTypes& declared) {
  const Call term(written);
  const auto check_if_proof = [&](Node part) {
    if (holds_proof(inspection.type_of(part), declared)) check_term(inspection, part, declared);
  };
  for (const Node argument : term.arguments) check_if_proof(argument);
  if (term.head.is(Kind::Induction)) {
    for (const Node arm : term.head.children(1)) check_term(inspection, arm.last(), declared);
  } else if (term.head.is(Kind::Let)) {
    for (const Node binding : term.head.children(0, 1)) check_if_proof(binding[1]);
    check_term(inspection, term.head.last(), declared);
  } else if (term.head.is(Kind::Tuple)) {
    for (const Node element : term.head.children()) check_if_proof(element);
  } else if (!term.name()) {
    inspection.report(
        Code::NonGrammaticalProof, term.head,
        fmt::format("The type of `{}` holds a proof, so its body may only use names, calls, `let` "
                    "and `induction`",
                    inspection.definition.name()));
  }
}

void check_not_circular(Inspection& inspection, const ProofTypes& declared) {
  const auto is_proof = [&](DefId id) {
    inspection.read(id);
    return holds_proof(inspection.declared_type(id), declared);
  };
  const std::vector<Step> cycle =
      chain_to(inspection, is_proof, [&](DefId id) { return id == inspection.id; });
  if (cycle.empty()) return;
  const std::string through = cycle.size() > 1 ? fmt::format(" through `{}`", cycle[0].to.name()) : "";
  inspection
      .report(Code::CircularProof, cycle[0].site.span,
              fmt::format("The proof `{}` rests on itself{}", inspection.definition.name(), through))
      .related = describe(cycle);
}

}  // namespace

void check_proofs(Inspection& inspection) {
  const auto declared = inspection.unit.snapshot.memos().get<ProofTypes>(
      kProofTypes, inspection.unit.key, inspection.read_types(),
      [&] { return find_proof_types(inspection.declarations); });
  if (holds_proof(inspection.type(), *declared)) {
    check_term(inspection, inspection.parts.body, *declared);
    check_not_circular(inspection, *declared);
  } else if (depth_of(inspection.type()) > kDeepestType) {
    inspection.report(
        Code::ProofUndecided, inspection.definition.name_span(),
        fmt::format("The type of `{}` nests more than {} levels, too deep for Cobblestone to tell "
                    "whether it states a proof",
                    inspection.definition.name(), kDeepestType));
  }
}

}  // namespace codex::check::rules
