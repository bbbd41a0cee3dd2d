#include "ide/definition_facts.h"

#include <algorithm>

#include "base/format.h"
#include "check/body.h"
#include "check/labels.h"
#include "ide/finding.h"

namespace codex::ide {
namespace {

using threading::State;

constexpr size_t kMostSources = 3;

/// `from a, b`: the calls in the body whose rows `brings_it`.
template <class Test>
std::string sources(const check::Body& body, const Test& brings_it) {
  std::vector<Name> callees;
  for (const check::EffectUse& use : body.effects) {
    if (!use.callee || !brings_it(use.row)) continue;
    if (std::find(callees.begin(), callees.end(), use.callee) == callees.end()) callees.push_back(use.callee);
  }
  if (callees.empty()) return "which no call needs";
  std::string text = "from";
  for (size_t at = 0; at < std::min(callees.size(), kMostSources); ++at) {
    text += fmt::format("{} {}", at == 0 ? "" : ",", callees[at]);
  }
  if (callees.size() > kMostSources) text += fmt::format(" and {} more", callees.size() - kMostSources);
  return text;
}

std::string label_text(const check::Label& label) {
  return label.scope ? fmt::format("{} \"{}\"", label.name, label.scope) : label.name.text();
}

std::vector<std::string> effect_lines(const UnitView& view, const core::Definition& definition) {
  const check::Row row = check::signature_of(definition.type).row;
  if (row.empty()) return {"none"};
  const auto body = check::body(*view.unit, definition.item);
  const State state = view.closure->state_of(definition.id);
  std::vector<std::string> lines;
  for (const check::Label& label : row.labels) {
    const std::string from = sources(*body, [&](const check::Row& used) {
      return std::any_of(used.labels.begin(), used.labels.end(), [&](const check::Label& performed) {
        return check::covers(label.name, performed.name);
      });
    });
    const std::string fate = threading::absorbs(state, label.name)
                                 ? fmt::format("{} absorbs it", name_of(state))
                                 : "stays a Roc effect";
    lines.push_back(fmt::format("{}, {}; {}", label_text(label), from, fate));
  }
  if (row.tail) {
    const std::string from = sources(*body, [&](const check::Row& used) { return used.tail == row.tail; });
    lines.push_back(fmt::format("{}, {}; the caller chooses it", row.tail, from));
  }
  return lines;
}

std::string threads_line(const UnitView& view, DefId id) {
  const std::string how =
      view.closure->via(id).size() > 1 ? "through " + chain_text(*view.closure, id) : "by its type";
  return fmt::format("{} in {}, {}", name_of(view.closure->state_of(id)), view.program.name, how);
}

std::vector<std::string> roc_lines(const UnitView& view, const core::Definition& definition) {
  const roc::EmittedDefinition emitted = roc::emit_definition(view.program, definition.id);
  std::vector<std::string> lines;
  if (!emitted.signature.empty()) lines.push_back(emitted.signature);
  if (definition.broken) lines.emplace_back("no body until its errors are mended");
  for (const roc::Refusal& refusal : emitted.refusals) {
    lines.push_back(fmt::format("refused, {}: {}", refusal.code, refusal.message));
  }
  lines.insert(lines.end(), emitted.notes.begin(), emitted.notes.end());
  return lines;
}

std::string place_text(const db::Snapshot& snapshot, const Site& site) {
  const Location location = location_of(snapshot, site);
  const std::string& path = location.file.path();
  return fmt::format("{}:{}", path.substr(path.rfind('/') + 1),
                     snapshot.text(location.file)->line_of(location.span.begin) + 1);
}

std::string chain_lines(const UnitView& view, const std::vector<threading::Step>& chain) {
  std::string text;
  for (const threading::Step& step : chain) {
    text += fmt::format("  {} calls {}{}  ({})\n", step.from.name(), step.to ? "" : "the door ", step.name,
                        place_text(view.snapshot(), threading::mention_of(view.program, step)));
  }
  return text;
}

}  // namespace

std::string fact_rows(std::string_view label, const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) text += fmt::format("{:<10}{}\n", text.empty() ? label : "", value);
  return text;
}

std::string definition_facts(const UnitView& view, const core::Definition& definition) {
  std::string text = fact_rows("Effects", effect_lines(view, definition));
  if (view.closure->threaded(definition.id))
    text += fact_rows("Threads", {threads_line(view, definition.id)});
  text += fact_rows("Roc", roc_lines(view, definition));
  if (!view.closure->reached(definition.id)) {
    const char* roots = view.program.opening ? "the opening" : "this file's definitions";
    text += fact_rows("Reach", {fmt::format("unreached from {}, so emit leaves it out", roots)});
  }
  return text;
}

std::string primitive_facts(Name name, check::Type type) {
  const check::Row row = check::signature_of(type).row;
  std::vector<std::string> effects;
  for (const check::Label& label : row.labels) effects.push_back(label_text(label));
  if (row.tail) effects.push_back(fmt::format("{}; the caller chooses it", row.tail));
  if (effects.empty()) effects.emplace_back("none");
  std::string text = fact_rows("Effects", effects);
  if (const threading::Door* door = threading::find_door(name)) {
    const char* when = door->is_mark ? ", only in a unit that has a state" : "";
    text += fact_rows("Door", {fmt::format("{}.{}{}", name_of(door->state), door->function, when)});
  }
  return text;
}

std::string explain_threading(const UnitView& view, const core::Definition& definition) {
  const DefId id = definition.id;
  const threading::Closure& closure = *view.closure;
  std::string text =
      fmt::format("{} : {}\n\n{}\n", id.name(), to_text(definition.type), definition_facts(view, definition));
  if (!closure.threaded(id)) {
    text += "It threads nothing: none of its calls leads to a door.\n";
  } else if (const auto chain = closure.chain_to_door(id); chain.empty()) {
    text += "Its type carries the Device effect, so it takes and returns the state.\n";
  } else {
    text += "Its shortest way to a door:\n" + chain_lines(view, chain);
  }
  if (const auto chain = closure.chain_from_root(id); !chain.empty()) {
    text += "\nThe shortest way to it from a root:\n" + chain_lines(view, chain);
  }
  if (closure.threaded(id) && closure.state_of(id) == State::Machine && view.program.has_vmargs) {
    text += "\nThe program has a .vmargs sidecar, which chooses Machine.\n";
  }
  return text;
}

}  // namespace codex::ide
