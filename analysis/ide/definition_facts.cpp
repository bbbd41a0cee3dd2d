#include "ide/definition_facts.h"

#include <algorithm>

#include "base/format.h"
#include "ide/closure_graph.h"
#include "ide/effect_facts.h"
#include "ide/fact_rows.h"
#include "ide/finding.h"
#include "ide/place_text.h"
#include "ide/roc_notes.h"

namespace codex::ide {
namespace {

using threading::State;
using Lines = std::vector<std::string>;

/// The state that its Roc takes although no chain leads from it to a door, or None.
State state_without_chain(const roc::EmittedDefinition& emitted) {
  for (const auto& version : emitted.versions) {
    if (version.state != State::None) return version.state;
  }
  return State::None;
}

Lines threads_line(const UnitView& view, DefId id, const roc::EmittedDefinition& emitted) {
  State state = view.closure->state_of(id);
  std::string how = view.closure->via(id).size() > 1 ? chain_text(*view.closure, id) : "";
  if (state == State::None) {
    state = state_without_chain(emitted);
    how = view.program.holds(core::Kind::Handle) ? "the clause of a handler" : "a function value";
  }
  if (state == State::None) return {};
  return {fmt::format("{} in {}, {}", name_of(state), view.program.name,
                      how.empty() ? "by its type" : "through " + how)};
}

Lines signatures(const core::Definition& definition, const roc::EmittedDefinition& emitted) {
  Lines lines;
  for (const auto& version : emitted.versions) {
    if (!version.signature.empty()) lines.push_back(version.signature);
  }
  if (definition.broken) lines.emplace_back("no body until its errors are mended");
  return lines;
}

std::string refusal_rows(const std::vector<roc::Refusal>& refusals) {
  constexpr size_t kMost = 5;
  Lines reasons;
  for (const roc::Refusal& refusal : refusals) {
    std::string reason = fmt::format("{}: {}", refusal.code, refusal.message);
    if (std::find(reasons.begin(), reasons.end(), reason) == reasons.end())
      reasons.push_back(std::move(reason));
  }
  if (reasons.size() > kMost) {
    reasons[kMost - 1] = fmt::format("and {} more", reasons.size() - kMost + 1);
    reasons.resize(kMost);
  }
  return sentence_rows("Refused", reasons);
}

/// The start of the Roc that was written for the call whose callee is at `use`.
Lines roc_of_call(const roc::EmittedDefinition& emitted, Span use) {
  constexpr size_t kLongest = 60;
  const roc::Mapping* call = nullptr;
  for (const roc::Mapping& mapping : emitted.mappings) {
    const Span span = mapping.codex.span;
    // A call's span may take in the bracket before it.
    const bool starts_there = span.begin <= use.begin && span.begin + 1 >= use.begin && span.end >= use.end;
    if (starts_there && (call == nullptr || span.size() < call->codex.span.size())) call = &mapping;
  }
  if (call == nullptr) return {};
  const std::string text = emitted.text.substr(call->roc.begin, call->roc.size());
  const size_t cut = std::min(text.find('\n'), text.find(' ', kLongest));
  return {cut == std::string::npos ? text : text.substr(0, cut) + " …"};
}

std::string chain_lines(const UnitView& view, const std::vector<threading::Step>& chain) {
  std::string text;
  for (const threading::Step& step : chain) {
    const char* callee = is_through_value(view.program, step) ? "a function value from " : "";
    const Location place = location_of(view.snapshot(), threading::mention_of(view.program, step));
    text += fmt::format("  {} calls {}{}  ({})\n", step.from.name(), step.to ? callee : "the door ",
                        step.name, place_text(view.snapshot(), place));
  }
  return text;
}

std::string why_it_threads(const UnitView& view, DefId id) {
  if (const auto chain = view.closure->chain_to_door(id); !chain.empty())
    return "Its shortest way to a door:\n" + chain_lines(view, chain);
  if (view.closure->threaded(id))
    return "Its type carries the Device effect, so it takes and returns the state.\n";
  if (state_without_chain(roc::emit_definition(view.program, id)) != State::None)
    return "None of its own calls leads to a door, but it runs a function that it is given and that does.\n";
  return "It threads nothing: none of its calls leads to a door.\n";
}

}  // namespace

std::string definition_facts(const UnitView& view, const core::Definition& definition) {
  const roc::EmittedDefinition emitted = roc::emit_definition(view.program, definition.id);
  std::string text = fact_rows("Effects", effect_lines(view, definition)) +
                     fact_rows("Threads", threads_line(view, definition.id, emitted)) +
                     fact_rows("Roc", signatures(definition, emitted)) + refusal_rows(emitted.refusals) +
                     sentence_rows("Why", roc_notes(view, definition, emitted));
  if (!view.closure->reached(definition.id)) {
    const char* roots = view.program.opening ? "the opening" : "this file's definitions";
    text += fact_rows("Reach", {fmt::format("unreached from {}, so emit leaves it out", roots)});
  }
  return text;
}

std::string primitive_facts(const UnitView& view, Name name, check::Type type, DefId user, Span use) {
  const std::string effects = fact_rows("Effects", effect_lines(type));
  const roc::EmittedDefinition emitted = roc::emit_definition(view.program, user);
  std::vector<roc::Refusal> refusals = emitted.refusals;
  std::erase_if(refusals, [&](const roc::Refusal& each) { return each.site.span.begin != use.begin; });
  if (!refusals.empty()) return effects + refusal_rows(refusals);

  const State state = view.closure->state_of(user);
  const threading::Door* door = threading::find_door(name);
  if (door == nullptr) return effects + fact_rows("Roc", roc_of_call(emitted, use));
  const State module = door->serves(state) ? state : door->state;
  const std::string function = door->function.empty()
                                   ? "the scheduler of the Machine"
                                   : fmt::format("{}.{}", name_of(module), door->function_under(module));
  return effects + fact_rows("Door", {function + (door->is_mark ? ", only in a unit that has a state" : "")});
}

std::string explain_threading(const UnitView& view, const core::Definition& definition) {
  const DefId id = definition.id;
  std::string text = fmt::format("{} : {}\n\n{}\n{}", id.name(), to_text(definition.type),
                                 definition_facts(view, definition), why_it_threads(view, id));
  if (const auto chain = view.closure->chain_from_root(id); !chain.empty())
    text += "\nThe shortest way to it from a root:\n" + chain_lines(view, chain);
  if (view.closure->state_of(id) == State::Machine && view.program.has_vmargs)
    text += "\nThe program has a .vmargs sidecar, which chooses Machine.\n";
  return text;
}

}  // namespace codex::ide
