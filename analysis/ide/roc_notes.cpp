#include "ide/roc_notes.h"

#include <algorithm>

#include "base/format.h"
#include "ide/closure_graph.h"
#include "roc/rewrite/handled_operations.h"
#include "roc/rewrite/outcomes.h"
#include "threading/function_values.h"

namespace codex::ide {
namespace {

using check::Type;
using core::Kind;
using Notes = std::vector<std::string>;

struct Cause {
  std::string_view word;
  std::string_view note;
};

/// By what a rewrite adds to the name of a further version.
constexpr Cause kVersions[] = {
    {"-with-effects",
     "Roc's types tell a pure function from one that threads the state or has an effect, so it is copied for "
     "each kind that it receives."},
    {"-handled", "It is copied for the functions it receives that perform a handled operation."},
    {"-or-fail", "It is copied for the functions it receives that may fail."},
    {"-acc", "It builds its result around a call of itself, so it gets an accumulator and runs as a loop."},
    {"-turn",
     "Roc makes no loop of tail calls between definitions, so they take turns in one that we write."},
    {"-process-", "The body of each process that it spawns becomes a function, which the scheduler runs."},
};

/// By a builtin that the body names.
constexpr Cause kBuiltins[] = {
    {"fork", "A task runs when it is forked, so `fork` is a call and `await` gives its result."},
    {"process-wait", "A spawned process runs while another waits, in the same order on every run."},
};

constexpr std::pair<Kind, std::string_view> kForms[] = {
    {Kind::Handle, "Its `with` builds a record of the clauses, which the calls inside are given."},
    {Kind::Try, "Its `trying` is a match on whether the attempt was done or failed."},
    {Kind::Timeout, "A timeout never expires, so `with-timeout` is its body."},
    {Kind::Lazy, "Its `lazy` becomes a function, which runs at each use unless that would show."},
};

template <class Test>
bool any_part(Type type, const Test& test) {
  return test(type) || std::any_of(type->arguments.begin(), type->arguments.end(),
                                   [&](Type argument) { return any_part(argument, test); });
}

bool has_label(Type type, std::string_view name) {
  return any_part(type, [&](Type part) {
    return std::any_of(part->row.labels.begin(), part->row.labels.end(),
                       [&](const check::Label& label) { return label.name.is(name); });
  });
}

/// Whether its signature names the type that `make` gives: one of a rewrite's, which the source lacks.
template <class Make>
bool has_made_type(const UnitView& view, const roc::EmittedDefinition& emitted, const Make& make) {
  const auto is_it = [&](Type part) {
    return part.is(check::TypeKind::Named) && view.program.type(part->name) == nullptr &&
           part->name == make();
  };
  return !emitted.versions.empty() && any_part(emitted.versions[0].definition->type, is_it);
}

void add_function_values(const core::Definition& written, Notes& notes) {
  const check::Signature signature = check::signature_of(written.type, written.arity);
  for (size_t at = 0; at < signature.parameters.size(); ++at) {
    const Name name = written.locals[at].name;
    if (has_label(signature.parameters[at], threading::kStateLabel)) {
      notes.push_back(fmt::format("`{}` is given a function that threads the state.", name));
    } else if (has_label(signature.parameters[at], threading::kEffectLabel)) {
      notes.push_back(fmt::format("`{}` is given a function that has an effect.", name));
    }
  }
  if (has_label(signature.result, threading::kStateLabel))
    notes.emplace_back("It gives back a function that threads the state.");
}

void add_versions(const core::Definition& source, const roc::EmittedDefinition& emitted, Notes& notes) {
  if (emitted.versions.size() == 1) add_function_values(*emitted.versions[0].definition, notes);
  for (const auto& [suffix, note] : kVersions) {
    const auto has_suffix = [&, wanted = suffix](const auto& version) {
      return version.definition->name().text().find(wanted, source.name().text().size()) != std::string::npos;
    };
    if (std::any_of(emitted.versions.begin(), emitted.versions.end(), has_suffix)) notes.emplace_back(note);
  }
}

void add_forms(const core::Definition& source, Notes& notes) {
  for (const auto& [kind, note] : kForms) {
    if (source.holds(kind)) notes.emplace_back(note);
  }
  for (const core::Mention& mention : source.mentions) {
    for (const auto& [builtin, note] : kBuiltins) {
      if (mention.kind == Kind::Builtin && mention.name.is(builtin)) notes.emplace_back(note);
    }
  }
}

}  // namespace

Notes roc_notes(const UnitView& view, const core::Definition& source, const roc::EmittedDefinition& emitted) {
  Notes notes;
  if (const auto chain = view.closure->chain_to_door(source.id);
      !chain.empty() && is_through_value(view.program, chain[0])) {
    notes.push_back(fmt::format("It threads {} because it calls a function value from `{}`.",
                                name_of(view.closure->state_of(source.id)), chain[0].name));
  }
  if (emitted.text.empty()) return notes;

  add_versions(source, emitted, notes);
  if (has_made_type(view, emitted, [&] { return roc::HandledOperations(view.program).record->name; }))
    notes.emplace_back(
        "Roc has no handlers, so it takes the current clauses last, as a record of functions.");
  if (has_made_type(view, emitted, [&] { return roc::Outcomes(view.program).declaration.name; }))
    notes.emplace_back("It may fail, and Roc cannot unwind, so its result says whether it did.");
  add_forms(source, notes);
  if (source.type.is(check::TypeKind::Effectful) && source.id != view.program.opening)
    notes.emplace_back("A constant with an effect runs at each mention, so in Roc it is a function.");
  notes.insert(notes.end(), emitted.notes.begin(), emitted.notes.end());
  return notes;
}

}  // namespace codex::ide
