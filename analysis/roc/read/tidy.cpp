#include <algorithm>
#include <utility>

#include "roc/read/idiom_patterns.h"
#include "roc/read/stages.h"
#include "roc/read/uses.h"

namespace codex::roc::read {
namespace {

/// A longer text is clearer as a list, and would nest deeply as a chain.
constexpr size_t kLongestChain = 200;

bool has_lines(const Term& term) {
  return term.is(Form::Match) || term.is(Form::Block) ||
         std::any_of(term.parts.begin(), term.parts.end(), has_lines);
}

bool has_part_with_effect(const Term& term) {
  return std::any_of(term.parts.begin(), term.parts.end(), [](const Term& part) { return part.has_effect; });
}

bool takes_state(const Term& term) {
  return term.takes_state || std::any_of(term.parts.begin(), term.parts.end(), takes_state);
}

/// The emitter writes an `and` or `or` whose right side touches the state as an `if`. One in tail position
/// stays, since a call in its branch needs no stack.
void restore_short_circuit(Term& term) {
  if (!term.is(Form::If)) return;
  const bool is_and = term.parts[2].is(Form::Boolean) && term.parts[2].number == 0;
  const bool is_or = term.parts[1].is(Form::Boolean) && term.parts[1].number == 1;
  Term& right = term.parts[is_and ? 1 : 2];
  if (is_and == is_or || !takes_state(right) || has_lines(right)) return;
  restore_short_circuit(right);
  term.parts.erase(term.parts.begin() + (is_and ? 2 : 1));
  term.form = Form::Builtin;
  term.text = is_and ? "and" : "or";
}

/// Roc's updates are grouped by what was hoisted between them, which says nothing about the Codex.
void join_updates(Term& outer) {
  Term& inner = outer.parts[0];
  if (!inner.is(Form::Update)) return;
  const auto is_set = [&](const Term& entry) {
    return std::any_of(inner.parts.begin() + 1, inner.parts.end(),
                       [&](const Term& earlier) { return earlier.number == entry.number; });
  };
  while (outer.parts.size() > 1 && !is_set(outer.parts[1])) {
    inner.has_effect = inner.has_effect || outer.parts[1].has_effect;
    inner.parts.push_back(std::move(outer.parts[1]));
    outer.parts.erase(outer.parts.begin() + 1);
  }
  if (outer.parts.size() == 1) hoist(outer, inner);
}

class Tidier {
 public:
  Tidier(Program& program, Definition& definition) : program_(program), definition_(definition) {}

  void run(Term& body) {
    uses_ = mentions_of_locals(definition_);
    walk_up(body, [&](Term& term) {
      for (size_t index = 0; index < term.parts.size(); ++index) {
        if (!is_tail(term, index) && !term.is(Form::Lambda)) restore_short_circuit(term.parts[index]);
      }
      if (term.is(Form::Element)) take_element(term);
      if (term.is(Form::Update)) join_updates(term);
      if (term.is(Form::Block)) tidy_block(term);
      if (term.is(Form::Arm)) restore_literal_patterns(term);
      if (term.is(Form::Match)) drop_crash_arm(term);
      if (term.is(Form::Arm) || term.is(Form::If)) make_room(term.parts[1]);
      if (term.is(Form::If) || term.is(Form::Lambda)) make_room(term.parts.back());
      if (term.is(Form::Lambda)) apply_partially(term);
      if (term.is(Form::Builtin) && !term.is_partial) chain_texts(term);
    });
    make_room(body);
  }

 private:
  /// A binder counts as a use.
  bool is_used_once(const Term& local) const {
    return local.is(Form::Local) && local.index() < uses_.size() && uses_[local.index()] == 2;
  }

  void take_element(Term& term) {
    Term& tuple = term.parts[0];
    Term element = definition_.new_local("element", term.type, term.place);
    Term pattern{Form::Tuple, tuple.type, term.place};
    for (const TypeId type : program_.types[tuple.type].parts)
      pattern.parts.push_back({Form::Wildcard, type});
    pattern.parts[term.index()] = element;
    Term let{.form = Form::Let,
             .place = term.place,
             .parts = terms(std::move(pattern), std::move(tuple)),
             .has_effect = term.has_effect};
    term.form = Form::Block;
    term.parts = terms(std::move(let), std::move(element));
  }

  void tidy_block(Term& block) {
    std::vector<Term> statements;
    for (Term& statement : block.parts) {
      if (statement.is(Form::Block)) {
        std::move(statement.parts.begin(), statement.parts.end(), std::back_inserter(statements));
        continue;
      }
      name_long_subject(statement.is(Form::Let) ? statement.parts[1] : statement, statements);
      if (statement.is(Form::Let)) {
        statement.has_effect = statement.parts[1].has_effect;
        Term& pattern = statement.parts[0];
        Term& value = statement.parts[1];
        if (pattern.is(Form::Wildcard) && value.is_atom()) continue;
        // `<-` binds a name, never a pattern.
        if (pattern.is(Form::Tuple) && value.has_effect) {
          Term name = definition_.new_local("tuple", value.type, value.place);
          statements.push_back(
              {.form = Form::Let, .parts = terms(name, std::move(value)), .has_effect = true});
          value = std::move(name);
          statement.has_effect = false;
        }
      }
      statements.push_back(std::move(statement));
    }
    if (statements.size() > 1 && statements.back().is(Form::Nothing)) {
      Term& last = statements[statements.size() - 2];
      if (last.parts[0].is(Form::Wildcard) && program_.types[last.parts[1].type].is("Nothing")) {
        hoist(last, last.parts[1]);
        statements.pop_back();
      }
    }
    block.parts = std::move(statements);
    if (block.parts.size() == 1) hoist(block, block.parts[0]);
  }

  /// Roc has no Char patterns, so the emitter binds one and compares it in the guard.
  void restore_literal_patterns(Term& arm) {
    if (arm.parts.size() < 3 || !absorb(arm.parts[2], arm.parts[0])) return;
    arm.parts.pop_back();
  }

  /// Whether all of the guard is now in the pattern.
  bool absorb(Term& guard, Term& pattern) {
    if (guard.is("and")) {
      if (!absorb(guard.parts[0], pattern)) return false;
      hoist(guard, guard.parts[1]);
      return absorb(guard, pattern);
    }
    if (!guard.is("==") || !is_used_once(guard.parts[0]) || !has_char_literal(guard.parts[1])) return false;
    bool is_absorbed = false;
    walk(pattern, [&](Term& part) {
      if (!is_same_local(part, guard.parts[0])) return;
      part = guard.parts[1];
      is_absorbed = true;
    });
    return is_absorbed;
  }

  /// Codex asks only that every constructor has an arm, and traps if none matches.
  void drop_crash_arm(Term& match) const {
    const Term& last = match.parts.back();
    if (!last.parts[0].is(Form::Wildcard) || !last.parts[1].is(Form::Crash) || last.parts.size() == 3) return;
    const TypeId subject = match.parts[0].type;
    if (!program_.types[subject].is(Type::Kind::Declared)) return;
    std::set<int64_t> named;
    for (size_t index = 1; index + 1 < match.parts.size(); ++index) {
      const Term& arm = match.parts[index];
      if (arm.parts[0].is(Form::Tag) && arm.parts.size() == 2) named.insert(arm.parts[0].number);
    }
    if (!named.empty() && named.size() == program_.declaration(subject).members.size())
      match.parts.pop_back();
  }

  /// Lines between a `when` and its arms are hard to follow, so such a subject becomes a statement.
  void name_long_subject(Term& match, std::vector<Term>& statements) {
    if (!match.is(Form::Match) || !has_lines(match.parts[0])) return;
    const Term name = definition_.new_local("outcome", match.parts[0].type, match.parts[0].place);
    Term subject = std::exchange(match.parts[0], name);
    match.has_effect = has_part_with_effect(match);
    if (subject.is(Form::Block)) {
      std::move(subject.parts.begin(), subject.parts.end() - 1, std::back_inserter(statements));
      hoist(subject, subject.parts.back());
    }
    name_long_subject(subject, statements);
    Term let{.form = Form::Let, .place = subject.place, .has_effect = subject.has_effect};
    let.parts = terms(name, std::move(subject));
    statements.push_back(std::move(let));
  }

  /// For a term that may take lines of its own: a body or a branch.
  void make_room(Term& term) {
    if (!term.is(Form::Match) || !has_lines(term.parts[0])) return;
    Term block{.form = Form::Block, .type = term.type, .place = term.place, .has_effect = term.has_effect};
    block.parts = terms(std::move(term));
    tidy_block(block);
    term = std::move(block);
  }

  /// Named as a value, such a function would be written bare in Roc, and so take on the effects of its place.
  bool hides_fewer_effects(const Term& lambda, const Term& callee) const {
    const auto effects_of = [&](const Term& term) {
      return program_.effects[program_.types.effect_of(term.type)];
    };
    return callee.is(Form::Global) && program_.definitions[callee.index()].name.ends_with('!') &&
           effects_of(callee) != effects_of(lambda);
  }

  /// `|b| f(a, b)` is `f a`, where the emitter made up the parameter.
  void apply_partially(Term& lambda) const {
    Term& call = lambda.parts.back();
    const size_t count = lambda.parts.size() - 1;
    const bool is_builtin = call.is(Form::Builtin) && !is_operator(call.text) && !call.is("negate") &&
                            !is_write(call) && call.text[0] != stored::kMark &&
                            builtin_effects(call.text).empty();
    const bool is_named =
        is_builtin || call.is(Form::Tag) ||
        (call.is(Form::Call) && (call.parts[0].is(Form::Local) || call.parts[0].is(Form::Global)));
    if (!is_named || call.is_partial || call.parts.size() < count + (call.is(Form::Call) ? 1 : 0)) return;
    const size_t given = call.parts.size() - count;
    for (size_t index = 0; index < call.parts.size(); ++index) {
      const Term& argument = call.parts[index];
      if (index < given) {
        if (!argument.is_atom() && !(index == 0 && call.is(Form::Call))) return;
      } else if (!is_used_once(argument) || argument.number != lambda.parts[index - given].number ||
                 !definition_.locals[argument.index()].is_made_up()) {
        return;
      }
    }
    if (call.is(Form::Call) && given == 1 && hides_fewer_effects(lambda, call.parts[0])) return;
    call.parts.resize(given);
    call.is_partial = true;
    call.has_effect = false;
    const TypeId type = lambda.type;
    hoist(lambda, call.is(Form::Call) && given == 1 ? call.parts[0] : call);
    if (!lambda.is(Form::Tag)) lambda.type = type;
  }

  /// Roc has `a & b & c` as a list, and no trace of how it was grouped.
  void chain_texts(Term& term) const {
    std::vector<Term> texts;
    if (term.is("&") && term.parts[1].is("&") && program_.types[term.type].is("Text")) {
      take_pieces(term, texts);
    } else if (term.is("text-concat-list") && term.parts[0].is(Form::List) &&
               term.parts[0].parts.size() >= 3 && term.parts[0].parts.size() <= kLongestChain) {
      for (Term& text : term.parts[0].parts) take_pieces(text, texts);
    } else {
      return;
    }
    Term chain = std::move(texts[0]);
    for (size_t index = 1; index < texts.size(); ++index) {
      const bool has_effect = chain.has_effect || texts[index].has_effect;
      chain = {Form::Builtin, term.type, term.place, terms(std::move(chain), std::move(texts[index])),
               "&",           0,         has_effect};
    }
    term = std::move(chain);
  }

  static void take_pieces(Term& text, std::vector<Term>& pieces) {
    if (!text.is("&")) return pieces.push_back(std::move(text));
    for (Term& part : text.parts) take_pieces(part, pieces);
  }

  Program& program_;
  Definition& definition_;
  std::vector<uint32_t> uses_;
};

}  // namespace

void tidy(Program& program) {
  program.for_each_body([&](Definition& definition, Term& body) { Tidier(program, definition).run(body); });
}

}  // namespace codex::roc::read
