#include "ide/effect_facts.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "check/body.h"
#include "check/labels.h"
#include "ide/host_modules.h"

namespace codex::ide {
namespace {

/// The first few, once each.
std::string listed(const std::vector<Name>& names) {
  constexpr size_t kMost = 3;
  std::vector<Name> distinct;
  for (const Name name : names) {
    if (std::find(distinct.begin(), distinct.end(), name) == distinct.end()) distinct.push_back(name);
  }
  std::string text;
  for (size_t at = 0; at < std::min(distinct.size(), kMost); ++at)
    text += fmt::format("{}{}", at == 0 ? "" : ", ", distinct[at]);
  return distinct.size() > kMost ? fmt::format("{} and {} more", text, distinct.size() - kMost) : text;
}

/// `from a, b`: the calls in the body whose rows `brings_it`.
template <class Test>
std::string sources(const check::Body& body, const Test& brings_it) {
  std::vector<Name> callees;
  bool has_unnamed = false;
  for (const check::EffectUse& use : body.effects) {
    if (!brings_it(use.row)) continue;
    if (use.callee) callees.push_back(use.callee);
    has_unnamed |= !use.callee;
  }
  if (!callees.empty()) return "from " + listed(callees);
  return has_unnamed                    ? "from a function value"
         : has_errors(body.diagnostics) ? "as declared"
                                        : "which no call needs";
}

std::vector<Name> handlers_of(const core::Program& program, Name label) {
  std::vector<Name> found;
  if (!program.holds(core::Kind::Handle)) return found;
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!definition->holds(core::Kind::Handle)) continue;
      core::walk(definition->body, [&](const core::Expr& expr) {
        if (expr.is(core::Kind::Handle) && check::covers(expr.name, label))
          found.push_back(definition->name());
      });
    }
  }
  return found;
}

std::string outside_fate(const UnitView& view, threading::State state, Name label) {
  if (threading::absorbs(state, label)) return fmt::format("{} absorbs it", name_of(state));
  for (const check::EffectDeclaration& effect : view.program.types->effects) {
    if (effect.name == label && !effect.item.file().is_builtin() && !check::is_capability(label))
      return "stays a Roc effect, in your " + effect_file(view, effect);
  }
  return "stays a Roc effect";
}

/// An effect that the opening declares may also be performed outside every handler.
std::string fate(const UnitView& view, const core::Definition& definition, Name label) {
  const std::string outside = outside_fate(view, view.closure->state_of(definition.id), label);
  const std::vector<Name> handlers = handlers_of(view.program, label);
  if (handlers.empty() || definition.id == view.program.opening) return outside;
  const core::Definition* opening = view.program.find(view.program.opening);
  const bool escapes =
      opening != nullptr &&
      std::any_of(opening->type->row.labels.begin(), opening->type->row.labels.end(),
                  [&](const check::Label& declared) { return check::covers(declared.name, label); });
  return "handled in " + listed(handlers) + (escapes ? ", and elsewhere " + outside : "");
}

std::string label_text(const check::Label& label) {
  return label.scope ? fmt::format("{} \"{}\"", label.name, label.scope) : label.name.text();
}

}  // namespace

std::vector<std::string> effect_lines(const UnitView& view, const core::Definition& definition) {
  const check::Row row = check::signature_of(definition.type).row;
  if (row.empty()) return {"none"};
  const auto body = check::body(*view.unit, definition.item);
  std::vector<std::string> lines;
  for (const check::Label& label : row.labels) {
    const std::string from = sources(*body, [&](const check::Row& used) {
      return std::any_of(used.labels.begin(), used.labels.end(), [&](const check::Label& performed) {
        return check::covers(label.name, performed.name);
      });
    });
    lines.push_back(fmt::format("{}, {}; {}", label_text(label), from, fate(view, definition, label.name)));
  }
  if (row.tail) {
    const std::string from = sources(*body, [&](const check::Row& used) { return used.tail == row.tail; });
    lines.push_back(fmt::format("{}, {}; the caller chooses it", row.tail, from));
  }
  return lines;
}

std::vector<std::string> effect_lines(check::Type type) {
  const check::Row row = check::signature_of(type).row;
  if (row.empty()) return {"none"};
  std::vector<std::string> lines;
  for (const check::Label& label : row.labels) lines.push_back(label_text(label));
  if (row.tail) lines.push_back(fmt::format("{}; the caller chooses it", row.tail));
  return lines;
}

}  // namespace codex::ide
