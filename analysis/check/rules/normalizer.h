#pragma once

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "check/rules/inspection.h"
#include "check/rules/terms.h"

namespace codex::check::rules {

/// The latest entry for a name stands.
using Bindings = std::vector<std::pair<Name, Term>>;

/// Evaluates the sides of a claim as far as their variables allow. A call whose body gets stuck stays a call,
/// which is what lets `cong` find an inductive hypothesis inside it.
class Normalizer {
 public:
  Normalizer(Inspection& inspection, Terms& terms) : inspection_(inspection), terms_(terms) {}

  /// Of a side of a claim, or of an argument given to a lemma.
  Term normalize(Node side, const Bindings& bindings) { return evaluate(side, bindings, true); }

  /// The item that defines a value of that name.
  Node definition_of(Name name);

 private:
  Term evaluate(Node node, const Bindings& bindings, bool in_claim);
  Term choose(Node match, Bindings bindings);
  Term reduce(Term application);
  std::optional<Term> calculate(const Terms::Spine& call);
  std::optional<Term> reduce_list(const Terms::Spine& spine);
  std::optional<int64_t> integer(Term term) const;
  Term call(std::string_view name, const std::vector<Term>& arguments);
  Term number(int64_t value);

  Inspection& inspection_;
  Terms& terms_;
  std::unordered_map<Name, Node> definitions_;
  uint32_t depth_ = 0;
};

}  // namespace codex::check::rules
