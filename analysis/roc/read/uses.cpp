#include "roc/read/uses.h"

#include <algorithm>
#include <numeric>

namespace codex::roc::read {
namespace {

constexpr std::string_view kLookers[] = {
    "list-length",      "list-at",           "__list-head",       "__list-tail",          "&", "==", "/=",
    "text-concat-list", "raw-bytes-to-text", "__buf-write-bytes", "__linked-list-to-list"};
/// A step that names no field, for a use of a record that needs none of them.
constexpr char32_t kNoField = 0xFFFFFFFF;

void merge(std::map<size_t, Paths>& into, const std::map<size_t, Paths>& from) {
  for (const auto& [local, paths] : from) into[local].insert(paths.begin(), paths.end());
}

void forget_binders(const Term& pattern, std::map<size_t, Paths>& needs) {
  walk(pattern, [&](const Term& part) {
    if (part.is(Form::Local)) needs.erase(part.index());
  });
}

}  // namespace

std::optional<Access> access_of(const Term& term) {
  if (term.is(Form::Local)) return Access{term.index(), {}};
  std::optional<Access> access = term.is(Form::Field) ? access_of(term.parts[0]) : std::nullopt;
  if (access) access->path += static_cast<char32_t>(term.number);
  return access;
}

bool is_write(const Term& term) {
  return term.is("list-set-at") || term.is("list-push") || term.is("list-insert-at");
}

bool glances_at(const Term& parent, size_t part) {
  if (parent.is(Form::Builtin)) {
    return (parent.is("::") && part == 1) || (parent.is("__linked-list-push") && part == 0) ||
           std::find(std::begin(kLookers), std::end(kLookers), parent.text) != std::end(kLookers);
  }
  const auto binds_it = [](const Term& arm) {
    return arm.parts[0].is(Form::Local) || arm.parts[0].is(Form::Tuple);
  };
  return parent.is(Form::Match) && part == 0 &&
         std::none_of(parent.parts.begin() + 1, parent.parts.end(), binds_it);
}

Uses::Uses(Program& program) : program_(program) {
  for (const Definition& definition : program.definitions) {
    const size_t parameters = definition.is_function ? program.types[definition.type].parts.size() - 1 : 0;
    keeps_.emplace_back(parameters, !definition.body);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t index = 0; index < keeps_.size(); ++index) {
      program.types.refuel();
      const std::optional<Term>& body = program.definitions[index].body;
      if (body && note_kept(*body, true, false, keeps_[index])) changed = true;
    }
  }
  program.for_each_body([&](const Definition&, const Term& body) {
    Needs needs;
    note_needs(body, needs);
  });
}

bool Uses::is_scalar(const Term& term) const {
  const Type& type = program_.types[term.type];
  return type.is(Type::Kind::Primitive) && type.parts.empty();
}

bool Uses::is_sum(const Term& term) const {
  return program_.types[term.type].is(Type::Kind::Declared) && !program_.declaration(term.type).is_record;
}

/// Whether its patterns give names to what a constructor holds, which its subject then no longer holds alone.
bool Uses::takes_apart(const Term& match) const {
  if (!match.is(Form::Match) || !is_sum(match.parts[0])) return false;
  bool binds = false;
  for (size_t index = 1; index < match.parts.size(); ++index) {
    walk(match.parts[index].parts[0],
         [&](const Term& part) { binds = binds || (part.is(Form::Local) && !is_scalar(part)); });
  }
  return binds;
}

bool Uses::only_looks(const Term& parent, size_t part) const {
  if (parent.is_partial) return false;
  if (glances_at(parent, part)) return !takes_apart(parent);
  const std::optional<size_t> callee = callee_of(parent);
  if (!callee || part == 0) return false;
  const std::vector<bool>& keeps = keeps_[*callee];
  return part <= keeps.size() && !keeps[part - 1];
}

bool Uses::note_kept(const Term& term, bool is_kept, bool is_captured, std::vector<bool>& parameters) const {
  if (const auto access = access_of(term)) {
    const bool may_be_owned = !is_scalar(term) && (access->path.empty() || !is_sum(term));
    const bool is_new = access->local < parameters.size() && !parameters[access->local] &&
                        (is_captured || (is_kept && may_be_owned));
    if (is_new) parameters[access->local] = true;
    return is_new;
  }
  bool changed = false;
  for (size_t index = 0; index < term.parts.size(); ++index) {
    if (note_kept(term.parts[index], !only_looks(term, index), is_captured || term.is(Form::Lambda),
                  parameters))
      changed = true;
  }
  return changed;
}

std::vector<size_t> Uses::order_of_use(const Term& term) const {
  std::vector<size_t> order(term.parts.size());
  std::iota(order.begin(), order.end(), size_t{0});
  const auto rank = [&](size_t index) {
    const Term& part = term.parts[index].is(Form::Entry) ? term.parts[index].parts[0] : term.parts[index];
    if (is_scalar(part) || !access_of(part)) return 0;
    return only_looks(term, index) || (term.is(Form::Update) && index == 0) ? 2 : 1;
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t left, size_t right) { return rank(left) < rank(right); });
  return order;
}

bool Uses::is_needed_after(const Term& mention, const Path& path) const {
  const auto found = needed_after_.find(&mention);
  return found != needed_after_.end() &&
         std::any_of(found->second.begin(), found->second.end(), [&](const Path& needed) {
           return needed.starts_with(path) || path.starts_with(needed);
         });
}

/// Walks backwards: `needs` comes in as what is read after `term`, and leaves as what is read from its start
/// on.
void Uses::note_needs(const Term& term, Needs& needs) {
  program_.types.spend();
  if (const auto access = access_of(term)) {
    if (is_scalar(term) && access->path.empty()) return;
    if (needs.contains(access->local)) needed_after_[&term] = needs[access->local];
    needs[access->local].insert(access->path);
  } else if (term.is(Form::If)) {
    Needs otherwise = needs;
    note_needs(term.parts[2], otherwise);
    note_needs(term.parts[1], needs);
    merge(needs, otherwise);
    note_needs(term.parts[0], needs);
  } else if (term.is(Form::Match)) {
    note_match_needs(term, needs);
  } else if (term.is(Form::Let)) {
    forget_binders(term.parts[0], needs);
    note_needs(term.parts[1], needs);
  } else if (term.is(Form::Block)) {
    for (size_t index = term.parts.size(); index-- > 0;) note_needs(term.parts[index], needs);
  } else {
    const std::vector<size_t> order = order_of_use(term);
    for (auto index = order.rbegin(); index != order.rend(); ++index) {
      const Term& part = term.parts[*index];
      const auto base = term.is(Form::Update) && *index == 0 ? access_of(part) : std::nullopt;
      if (!base) {
        note_needs(part, needs);
        continue;
      }
      // An update reads only the fields that it leaves as they are.
      Paths& needed = needs[base->local];
      needed_after_[&part] = needed;
      needed.insert(base->path + kNoField);
      for (size_t field = 0; field < program_.declaration(term.type).members.size(); ++field) {
        const auto sets_it = [&](const Term& entry) { return entry.index() == field; };
        if (std::none_of(term.parts.begin() + 1, term.parts.end(), sets_it))
          needed.insert(base->path + static_cast<char32_t>(field));
      }
    }
  }
}

void Uses::note_match_needs(const Term& match, Needs& needs) {
  const auto subject = access_of(match.parts[0]);
  Needs later_arms;
  for (size_t index = match.parts.size(); index-- > 1;) {
    const Term& arm = match.parts[index];
    Needs own = needs;
    note_needs(arm.parts[1], own);
    merge(later_arms, own);
    if (arm.parts.size() == 3) {
      // If the guard fails, the next arm looks at the subject again.
      if (subject) later_arms[subject->local].insert(subject->path);
      note_needs(arm.parts[2], later_arms);
    }
    forget_binders(arm.parts[0], later_arms);
  }
  needs = std::move(later_arms);
  note_needs(match.parts[0], needs);
}

}  // namespace codex::roc::read
