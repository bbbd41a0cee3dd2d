#include <algorithm>

#include "roc/read/doors.h"
#include "roc/read/idiom_patterns.h"
#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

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
    if (may_widen_console()) widen_console();
  }

 private:
  void add(EffectId effect, const std::string& label) {
    if (program_.effects[effect].insert(label).second) changed_.emplace_back(effect, label);
  }

  /// The Machine may have been booted without it.
  bool is_declared(const std::string& label) const {
    const auto allows = [&](const std::string& declared) { return covers(declared, label); };
    return !program_.boot_effects ||
           std::any_of(program_.boot_effects->begin(), program_.boot_effects->end(), allows);
  }

  /// People declare `Console`, where the builtins have `Console.Write`. But a function value must have
  /// exactly the effects of the place that it goes to.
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
          if (!term.is(Form::Call) || &part != term.parts.data() || !part.is(Form::Global)) note(part);
        }
      });
    });
    return !is_on_value && is_declared("Console");
  }

  void widen_console() {
    for (Labels& labels : program_.effects) {
      if (std::erase_if(labels, is_console) > 0) labels.insert("Console");
    }
  }

  void gather(Term& term, const Definition& definition, EffectId effect) {
    if (term.is(Form::Lambda)) effect = program_.types.effect_of(term.type);
    if (term.is(Form::Call)) callers_[program_.types.effect_of(term.parts[0].type)].push_back(effect);
    if (term.is(Form::Builtin)) {
      for (const std::string& label : builtin_effects(term.text)) {
        if (is_declared(label)) {
          add(effect, label);
          term.has_effect = true;
        } else {
          program_.grounds[definition.module].insert(label);
        }
      }
    }
    for (Term& part : term.parts) gather(part, definition, effect);
  }

  void mark(Term& term) {
    if (term.is(Form::Call))
      term.has_effect = !program_.effects[program_.types.effect_of(term.parts[0].type)].empty();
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
