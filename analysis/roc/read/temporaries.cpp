#include <algorithm>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

/// Moves the value of one `let` to where its name is used, if it then still runs exactly once, and in turn.
class Folder {
 public:
  Folder(const Program& program, Term& let)
      : program_(program), local_(let.parts[0].number), value_(let.parts[1]) {}

  bool into(Term& statement) {
    return search(statement.is(Form::Let) ? statement.parts[1] : statement, statement) == Found;
  }

 private:
  enum Outcome : uint8_t { Found, Passed, Blocked };

  /// How many of its parts always run, from the first on.
  static size_t certain_parts(const Term& term) {
    if (term.is(Form::Lambda) || term.is(Form::Block)) return 0;
    return term.is(Form::If) || term.is(Form::Match) || term.is("and") || term.is("or") ? 1
                                                                                        : term.parts.size();
  }

  /// Whether the value may run after `term` instead of before it. A trap may change places with a write to
  /// memory, which nobody sees afterwards, but not with an effect.
  bool commutes(const Term& term) const {
    if (term.is_atom() || term.is(Form::Lambda)) return true;
    if (term.is(Form::Global) && program_.definitions[term.index()].is_function) return true;
    if (term.has_effect || term.takes_state) return false;
    const auto uncertain = term.parts.begin() + static_cast<std::ptrdiff_t>(certain_parts(term));
    if (!std::all_of(uncertain, term.parts.end(),
                     [&](const Term& part) { return commutes_throughout(part); }))
      return false;
    const bool may_trap = term.is(Form::Call) || term.is(Form::Global) || term.is(Form::Crash) ||
                          (term.is(Form::Builtin) && !term.is("&") && !term.is("show"));
    return !may_trap || !value_.has_effect;
  }

  bool commutes_throughout(const Term& term) const {
    const auto certain = term.parts.begin() + static_cast<std::ptrdiff_t>(certain_parts(term));
    return commutes(term) && std::all_of(term.parts.begin(), certain,
                                         [&](const Term& part) { return commutes_throughout(part); });
  }

  Outcome search(Term& term, Term& parent) {
    Outcome outcome = Passed;
    if (term.is(Form::Local) && term.number == local_) {
      // Codex would join the two calls into one.
      if (parent.is(Form::Call) && &term == parent.parts.data()) return Blocked;
      has_effect_ = value_.has_effect;
      term = std::move(value_);
      outcome = Found;
    } else {
      for (size_t index = 0; index < certain_parts(term) && outcome == Passed; ++index)
        outcome = search(term.parts[index], term);
    }
    if (outcome == Found) parent.has_effect = parent.has_effect || has_effect_;
    return outcome == Passed && !commutes(term) ? Blocked : outcome;
  }

  const Program& program_;
  int64_t local_;
  Term& value_;
  bool has_effect_ = false;
};

size_t depth_of(const Term& term) {
  size_t deepest = 0;
  for (const Term& part : term.parts) deepest = std::max(deepest, depth_of(part));
  return deepest + 1;
}

}  // namespace

void fold_temporaries(Program& program) {
  constexpr size_t kDeepest = 200;
  program.for_each_body([&](Definition& definition, Term& body) {
    const std::vector<uint32_t> mentions = mentions_of_locals(definition);
    const auto is_foldable = [&](const Term& let) {
      const Term& name = let.parts[0];
      return name.is(Form::Local) && definition.locals[name.index()].is_temporary() &&
             mentions[name.index()] == 2 && depth_of(let) < kDeepest;
    };
    walk_up(body, [&](Term& block) {
      if (!block.is(Form::Block)) return;
      std::vector<Term> kept;
      for (Term& statement : block.parts) {
        while (!kept.empty() && is_foldable(kept.back()) && Folder(program, kept.back()).into(statement))
          kept.pop_back();
        kept.push_back(std::move(statement));
      }
      block.parts = std::move(kept);
      if (block.parts.size() == 1) hoist(block, block.parts[0]);
    });
  });
}

}  // namespace codex::roc::read
