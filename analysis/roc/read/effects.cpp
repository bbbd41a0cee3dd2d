#include <algorithm>

#include "roc/read/doors.h"
#include "roc/read/idiom_patterns.h"
#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

/// Stands for the effects that no signature shows.
const std::string kGrounded = "%grounded";

bool is_console(const std::string& label) { return covers("Console", label); }

class EffectSolver {
 public:
  explicit EffectSolver(Program& program) : program_(program), callers_(program.types.effect_count() + 1) {
    program.effects.resize(callers_.size());
  }

  void run() {
    for (const auto& [function, label] : program_.given_effects)
      add(program_.types.effect_of(function), label);
    program_.for_each_body([&](Definition& definition, Term& body) {
      // A constant has no effect, so what it does goes to an id that no type has.
      gather(
          body, definition,
          definition.is_function ? program_.types.effect_of(definition.type) : program_.types.effect_count());
    });
    while (!changed_.empty()) {
      const auto [effect, label] = changed_.back();
      changed_.pop_back();
      for (const EffectId caller : callers_[effect]) add(caller, label);
    }
    program_.for_each_body([&](Definition&, Term& body) { mark(body); });
    for (Labels& labels : program_.effects) labels.erase(kGrounded);
    if (may_widen_console()) widen_console();
  }

 private:
  void add(EffectId effect, const std::string& label) {
    if (program_.effects[effect].insert(label).second) changed_.emplace_back(effect, label);
  }

  /// People declare `Console`, where the builtins have `Console.Write`. But a function that is stored or
  /// returned must have exactly the effects of the place that it goes to.
  bool may_widen_console() {
    bool is_on_value = false;
    const auto note = [&](const Term& term) {
      if (!program_.types[term.type].is(Type::Kind::Function)) return;
      const Labels& labels = program_.effects[program_.types.effect_of(term.type)];
      is_on_value = is_on_value || std::any_of(labels.begin(), labels.end(), is_console);
    };
    program_.for_each_body([&](Definition&, const Term& body) {
      note(body);
      walk(body, [&](const Term& term) {
        for (const Term& part : term.parts) {
          const bool is_plain = part.is(Form::Global) || part.is(Form::Local) || part.is(Form::Lambda);
          if (!term.is(Form::Call) || !is_plain) note(part);
        }
      });
    });
    return !is_on_value && may_declare(program_, "Console");
  }

  void widen_console() {
    for (Labels& labels : program_.effects) {
      if (std::erase_if(labels, is_console) > 0) labels.insert("Console");
    }
  }

  void perform(const std::string& label, const Definition& definition, EffectId effect, bool is_shown) {
    add(effect, is_shown ? label : kGrounded);
    if (!is_shown) program_.grounds[definition.module].insert(label);
  }

  void gather(Term& term, const Definition& definition, EffectId effect) {
    if (term.is(Form::Lambda)) effect = program_.types.effect_of(term.type);
    if (is_grounded_call(term)) {
      perform(program_.definitions[term.parts[0].index()].module, definition, effect, false);
    } else if (term.is(Form::Call)) {
      callers_[program_.types.effect_of(term.parts[0].type)].push_back(effect);
    }
    for (const std::string& label : term.is(Form::Builtin) ? builtin_effects(term.text) : Labels{}) {
      perform(label, definition, effect, may_declare(program_, label));
      (may_declare(program_, label) ? term.has_effect : term.takes_state) = true;
    }
    for (Term& part : term.parts) gather(part, definition, effect);
  }

  /// An `opening` cannot declare an effect of the user's own.
  bool is_grounded_call(const Term& term) const {
    const std::optional<size_t> callee = callee_of(term);
    return program_.entry && callee && program_.definitions[*callee].is_operation;
  }

  void mark(Term& term) {
    if (term.is(Form::Call)) {
      const Labels& labels = program_.effects[program_.types.effect_of(term.parts[0].type)];
      term.has_effect = labels.size() > labels.count(kGrounded) && !is_grounded_call(term);
      term.takes_state = term.takes_state || !labels.empty();
    }
    for (Term& part : term.parts) {
      mark(part);
      term.has_effect = term.has_effect || (part.has_effect && !term.is(Form::Lambda));
    }
  }

  Program& program_;
  std::vector<std::vector<EffectId>> callers_;
  std::vector<std::pair<EffectId, std::string>> changed_;
};

}  // namespace

void infer_effects(Program& program) { EffectSolver(program).run(); }

}  // namespace codex::roc::read
