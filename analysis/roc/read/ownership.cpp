#include <algorithm>
#include <unordered_set>
#include <utility>

#include "roc/read/stages.h"
#include "roc/read/uses.h"

namespace codex::roc::read {
namespace {

constexpr std::string_view kMakers[] = {"&",
                                        "::",
                                        "__list-tail",
                                        "__list-with-capacity",
                                        "text-split",
                                        "__buf-read-bytes",
                                        "__linked-list-empty",
                                        "__linked-list-push",
                                        "__linked-list-to-list"};

bool needs_one_holder(const Term& term) {
  return is_write(term) || term.is(Form::Update) || term.is(stored::kNew);
}

/// Finds the lists and records that have one holder. It assumes that every parameter and result has, and
/// withdraws that wherever a call or a body shows otherwise.
class Ownership {
 public:
  explicit Ownership(Program& program)
      : program_(program), uses_(program), summaries_(program.definitions.size()) {
    for (size_t index = 0; index < summaries_.size(); ++index) {
      const Definition& definition = program.definitions[index];
      if (!definition.body) continue;
      program.types.refuel();
      for (size_t at = 0; at < definition.arity; ++at)
        summaries_[index].parameters.push_back(all_paths(program, definition.locals[at].type));
      summaries_[index].result = all_paths(program, definition.body->type);
      pending_.insert(index);
    }
    while (!pending_.empty()) visit(pending_.extract(pending_.begin()).value());
  }

  bool is_shared(const Term& write) const { return shared_.contains(&write); }

 private:
  struct Summary {
    std::vector<Paths> parameters;
    Paths result;
    std::set<size_t> callers;
  };
  /// By local.
  using Owned = std::map<size_t, Paths>;

  void visit(size_t index) {
    program_.types.refuel();
    current_ = index;
    owned_.clear();
    Summary& summary = summaries_[index];
    for (size_t at = 0; at < summary.parameters.size(); ++at) {
      if (!summary.parameters[at].empty()) owned_[at] = summary.parameters[at];
    }
    const Paths result = value(*program_.definitions[index].body).value_or(summary.result);
    if (keep_only(summary.result, result)) pending_.insert(summary.callers.begin(), summary.callers.end());
  }

  /// What the term's value alone holds. A term that never returns has no value to share.
  std::optional<Paths> value(const Term& term) {
    program_.types.spend();
    if (const auto access = access_of(term)) return take(term, *access);
    if (term.is("fail")) {
      compound(term);
      return std::nullopt;
    }
    switch (term.form) {
      case Form::Crash: return std::nullopt;
      case Form::Global: return global(term, {});
      case Form::If:
      case Form::Match: return branches(term);
      case Form::Lambda: return lambda(term);
      case Form::Block:
        for (size_t index = 0; index + 1 < term.parts.size(); ++index)
          bind(term.parts[index].parts[0], held(term.parts[index].parts[1]));
        return value(term.parts.back());
      case Form::Entry: return value(term.parts[0]);
      case Form::Field: return inside(held(term.parts[0]), {static_cast<char32_t>(term.number)});
      default: return compound(term);
    }
  }

  Paths held(const Term& term) { return value(term).value_or(Paths{}); }

  Paths take(const Term& mention, const Access& access) {
    const auto holder = owned_.find(access.local);
    if (holder == owned_.end()) return {};
    Paths taken = inside(holder->second, access.path);
    std::erase_if(holder->second, [&](const Path& path) { return path.starts_with(access.path); });
    if (holder->second.empty()) owned_.erase(holder);
    std::erase_if(taken,
                  [&](const Path& path) { return uses_.is_needed_after(mention, access.path + path); });
    return taken;
  }

  void bind(const Term& pattern, const Paths& paths) {
    if (pattern.is(Form::Local) && !paths.empty()) owned_[pattern.index()] = paths;
    // The tail of a list pattern is a new list.
    if (pattern.is(Form::Cons)) bind(pattern.parts[1], {Path{}});
    if (!pattern.is(Form::Tuple) && !pattern.is(Form::Tag)) return;
    for (size_t index = 0; index < pattern.parts.size(); ++index) {
      const size_t step = pattern.is(Form::Tag) ? step_into(pattern.index(), index) : index;
      bind(pattern.parts[index], inside(paths, {static_cast<char32_t>(step)}));
    }
  }

  Paths part_of(const Term& term, size_t index) {
    return uses_.only_looks(term, index) && access_of(term.parts[index]) ? Paths{} : held(term.parts[index]);
  }

  std::optional<Paths> branches(const Term& term) {
    Paths subject = part_of(term, 0);
    const auto has_guard = [](const Term& arm) { return arm.is(Form::Arm) && arm.parts.size() == 3; };
    if (std::any_of(term.parts.begin(), term.parts.end(), has_guard)) subject.clear();
    std::optional<Paths> result;
    Owned after;
    for (size_t index = 1; index < term.parts.size(); ++index) {
      const Term& branch = term.parts[index];
      if (has_guard(branch)) value(branch.parts[2]);
      Owned before = owned_;
      if (branch.is(Form::Arm)) bind(branch.parts[0], subject);
      if (const auto given = value(branch.is(Form::Arm) ? branch.parts[1] : branch)) {
        if (!result) {
          result = given;
          after = owned_;
        }
        keep_only(*result, *given);
        for (auto& [local, paths] : after) keep_only(paths, owned_[local]);
      }
      owned_ = std::move(before);
    }
    std::erase_if(after, [](const auto& entry) { return entry.second.empty(); });
    owned_ = std::move(after);
    return result;
  }

  /// It may run at any time, and more than once, so it shares all that it mentions.
  Paths lambda(const Term& term) {
    walk(term, [&](const Term& part) {
      if (part.is(Form::Local)) owned_.erase(part.index());
    });
    Owned outside = std::exchange(owned_, {});
    value(term.parts.back());
    owned_ = std::move(outside);
    return {};
  }

  /// With no `call`, the definition is a constant or is used as a value.
  Paths global(const Term& name, const Term* call, const std::vector<Paths>& parts = {}) {
    Summary& callee = summaries_[name.index()];
    callee.callers.insert(current_);
    for (size_t at = 0; at < callee.parameters.size(); ++at) {
      if (keep_only(callee.parameters[at], call != nullptr ? parts[at + 1] : Paths{}))
        pending_.insert(name.index());
    }
    return program_.definitions[name.index()].is_function == (call != nullptr) ? callee.result : Paths{};
  }

  Paths compound(const Term& term) {
    const bool is_direct = callee_of(term) && !term.is_partial;
    std::vector<Paths> parts(term.parts.size());
    for (const size_t index : uses_.order_of_use(term)) {
      if (!is_direct || index > 0) parts[index] = part_of(term, index);
    }
    if (is_direct) return global(term.parts[0], &term, parts);
    if (needs_one_holder(term) && !parts[0].contains({})) shared_.insert(&term);

    if (term.is(Form::Tag) && !term.is_partial) return constructed(program_, term, parts);
    Paths paths = term.is(Form::Update) ? parts[0] : Paths{};
    for (size_t index = 0; index < parts.size(); ++index) {
      const Term& part = term.parts[index];
      if (term.is(Form::Tuple)) put_under(paths, index, parts[index]);
      if (!part.is(Form::Entry)) continue;
      std::erase_if(paths,
                    [&](const Path& path) { return path.starts_with(static_cast<char32_t>(part.number)); });
      put_under(paths, part.index(), outside_constructors(parts[index]));
    }
    const bool makes_list = term.is(Form::Builtin) && program_.types[term.type].is("List") &&
                            std::find(std::begin(kMakers), std::end(kMakers), term.text) != std::end(kMakers);
    if (makes_list || is_write(term) || term.is(Form::List) || term.is(Form::Record) || term.is(Form::Update))
      paths.emplace();
    return paths;
  }

  Program& program_;
  Uses uses_;
  std::vector<Summary> summaries_;
  std::set<size_t> pending_;
  std::unordered_set<const Term*> shared_;
  size_t current_ = 0;
  Owned owned_;
};

void write_to_copy(Term& write) {
  Term& list = write.parts[0];
  Term added{Form::List, write.type, write.place};
  if (write.is("list-push")) {
    added.has_effect = write.parts[1].has_effect;
    added.parts = terms(std::move(write.parts[1]));
    write.parts[1] = std::move(added);
    write.text = "&";
  } else {
    const bool has_effect = list.has_effect;
    list = {Form::Builtin, write.type, write.place, terms(std::move(list), std::move(added)),
            "&",           0,          has_effect};
  }
}

void build_anew(Term& update, const Program& program, Definition& definition) {
  Term old = std::move(update.parts[0]);
  update.parts.erase(update.parts.begin());
  update.form = Form::Record;
  const Term source = access_of(old) ? old : definition.new_local("old", old.type, old.place);
  // The new values keep their order, and each kept field goes before the first that is declared after it.
  for (size_t field = 0; field < program.declaration(update.type).members.size(); ++field) {
    if (std::any_of(update.parts.begin(), update.parts.end(),
                    [&](const Term& entry) { return entry.index() == field; }))
      continue;
    const auto later = std::find_if(update.parts.begin(), update.parts.end(),
                                    [&](const Term& entry) { return entry.index() > field; });
    Term kept{Form::Field, 0, old.place, terms(source), {}, static_cast<int64_t>(field)};
    update.parts.insert(later,
                        {Form::Entry, 0, old.place, terms(std::move(kept)), {}, static_cast<int64_t>(field)});
  }
  if (access_of(old)) return;
  Term block{
      .form = Form::Block, .type = update.type, .place = update.place, .has_effect = update.has_effect};
  Term let{.form = Form::Let, .has_effect = old.has_effect};
  let.parts = terms(source, std::move(old));
  block.parts = terms(std::move(let), std::move(update));
  update = std::move(block);
}

Term& first_to_run(Term& term) {
  return (term.is(Form::List) || term.is(Form::Tuple)) && !term.parts.empty() ? first_to_run(term.parts[0])
                                                                              : term;
}

/// The `let` that `build_anew` put inside a statement becomes one of its own.
void lift_old_records(Term& block, size_t first_made) {
  std::vector<Term> statements;
  for (Term& statement : block.parts) {
    Term& value = first_to_run(statement.is(Form::Let) ? statement.parts[1] : statement);
    if (value.is(Form::Block) && value.parts[0].parts[0].is(Form::Local) &&
        value.parts[0].parts[0].index() >= first_made && value.parts.size() == 2) {
      statements.push_back(std::move(value.parts[0]));
      hoist(value, value.parts[1]);
    }
    statements.push_back(std::move(statement));
  }
  block.parts = std::move(statements);
}

}  // namespace

void protect_writes(Program& program) {
  const Ownership ownership(program);
  program.for_each_body([&](Definition& definition, Term& body) {
    const size_t first_made = definition.locals.size();
    walk_up(body, [&](Term& term) {
      if (term.is(Form::Block)) lift_old_records(term, first_made);
      if (!needs_one_holder(term) || !ownership.is_shared(term)) return;
      if (term.is(stored::kNew)) throw KeepsStore{};
      is_write(term) ? write_to_copy(term) : build_anew(term, program, definition);
    });
  });
}

}  // namespace codex::roc::read
