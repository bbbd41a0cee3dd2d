#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

/// Functions that take turns: each gives a constructor that says who is next, and a driver calls that one.
struct Turns {
  size_t driver = 0;
  size_t sum = 0;
  /// The constructor that holds the answer.
  size_t done = 0;
  /// The function that each other constructor stands for.
  std::map<size_t, size_t> functions = {};
  bool takes_state = false;
};

/// What the driver is given next, in `driver (f x)` or `let turn = f x in driver turn`; or null.
const Term* next_turn(const Term& body, size_t driver) {
  const bool is_named = body.is(Form::Block) && body.parts.size() == 2;
  const Term& call = is_named ? body.parts[1] : body;
  if (callee_of(call) != driver) return nullptr;
  if (!is_named) return &call.parts[1];
  return is_same_local(body.parts[0].parts[0], call.parts[1]) ? &body.parts[0].parts[1] : nullptr;
}

std::optional<Turns> driven_by(const Program& program, size_t index) {
  const Definition& driver = program.definitions[index];
  if (!driver.body || driver.arity != 1 || !driver.body->is(Form::Match)) return std::nullopt;
  const Term& subject = driver.body->parts[0];
  if (!subject.is(Form::Local) || !program.types[subject.type].is(Type::Kind::Declared)) return std::nullopt;
  Turns turns{index, program.types[subject.type].index};
  std::set<size_t> answers;
  for (const Term& arm : std::span(driver.body->parts).subspan(1)) {
    const Term& pattern = arm.parts[0];
    if (!pattern.is(Form::Tag) || arm.parts.size() != 2) return std::nullopt;
    if (pattern.parts.size() == 1 && is_same_local(pattern.parts[0], arm.parts[1])) {
      answers.insert(turns.done = pattern.index());
      continue;
    }
    const Term* next = next_turn(arm.parts[1], index);
    const std::optional<size_t> callee = next != nullptr ? callee_of(*next) : std::nullopt;
    if (!callee || !program.definitions[*callee].is_function || !program.definitions[*callee].body ||
        !std::equal(pattern.parts.begin(), pattern.parts.end(), next->parts.begin() + 1, next->parts.end(),
                    is_same_local))
      return std::nullopt;
    turns.functions.emplace(pattern.index(), *callee);
    turns.takes_state = turns.takes_state || next->takes_state;
  }
  const bool is_whole = answers.size() == 1 && !turns.functions.contains(turns.done) &&
                        !turns.functions.empty() &&
                        turns.functions.size() + 1 == program.declarations[turns.sum].members.size();
  return is_whole ? std::optional(turns) : std::nullopt;
}

class Undoer {
 public:
  Undoer(Program& program, Turns turns) : program_(program), turns_(std::move(turns)) {
    for (const auto& [constructor, function] : turns_.functions) members_.insert(function);
  }

  void run() {
    if (!is_closed()) return;
    program_.definitions[turns_.driver].body.reset();
    for (const size_t member : members_) {
      TypeId& result = program_.types[program_.definitions[member].type].parts.back();
      result = answer_in(result);
    }
    for (const size_t member : members_) call_directly(*program_.definitions[member].body);
    program_.for_each_body([&](const Definition&, Term& body) {
      walk_up(body, [&](Term& term) {
        if (callee_of(term) != turns_.driver) return;
        hoist(term, term.parts[1]);
        call_directly(term);
      });
    });
    program_.declarations[turns_.sum].members.clear();
    program_.declarations[turns_.sum].is_gone = true;
    join_entries();
  }

 private:
  bool has_turn(TypeId id) const {
    return program_.types.any(
        id, [&](const Type& type) { return type.is(Type::Kind::Declared) && type.index == turns_.sum; });
  }

  /// Whether turns are made only in tail position of the functions, or right for the driver.
  bool is_closed() {
    bool holds = true;
    for (size_t index = 0; index < program_.definitions.size(); ++index) {
      const Definition& definition = program_.definitions[index];
      program_.types.refuel();
      if (index == turns_.driver) continue;
      const bool is_member = members_.contains(index);
      const std::vector<TypeId>& parts = program_.types[definition.type].parts;
      holds = holds && (is_member ? std::none_of(parts.begin(), parts.end() - 1,
                                                 [&](TypeId part) { return has_turn(part); }) &&
                                        program_.types[parts.back()].is(Type::Kind::Declared)
                                  : !has_turn(definition.type));
      holds = holds && (!definition.body || is_closed(*definition.body, is_member));
    }
    for (const Declaration& declared : program_.declarations) {
      for (const Member& member : declared.members)
        holds = holds && std::none_of(member.types.begin(), member.types.end(),
                                      [&](TypeId held) { return has_turn(held); });
    }
    return holds;
  }

  bool is_closed(const Term& term, bool gives_turn) const {
    if (callee_of(term) == turns_.driver) return !gives_turn && is_closed(term.parts[1], true);
    const std::optional<size_t> callee = callee_of(term);
    const bool recurs = callee && members_.contains(*callee);
    const bool may_give = recurs || term.is(Form::If) || term.is(Form::Match) || term.is(Form::Arm) ||
                          term.is(Form::Block) || term.is(Form::Tag) || term.is(Form::Crash) ||
                          term.is("fail");
    if (gives_turn ? !may_give : has_turn(term.type)) return false;
    for (size_t index = recurs ? 1 : 0; index < term.parts.size(); ++index) {
      if (!is_closed(term.parts[index], gives_turn && is_tail(term, index))) return false;
    }
    return true;
  }

  TypeId answer_in(TypeId turn) { return program_.member_types(turn, turns_.done)[0]; }

  void call_directly(Term& term) {
    if (term.is(Form::Tag) && term.index() == turns_.done) return hoist(term, term.parts[0]);
    if (!term.is(Form::Arm)) term.type = answer_in(term.type);
    for (size_t index = 0; index < term.parts.size(); ++index) {
      if (is_tail(term, index)) call_directly(term.parts[index]);
    }
    if (term.is(Form::Call)) term.parts[0].type = program_.definitions[term.parts[0].index()].type;
    if (!term.is(Form::Tag)) return;
    const size_t function = turns_.functions.at(term.index());
    term.form = Form::Call;
    term.takes_state = turns_.takes_state;
    term.parts.insert(term.parts.begin(), {.form = Form::Global,
                                           .type = program_.definitions[function].type,
                                           .place = term.place,
                                           .number = static_cast<int64_t>(function)});
  }

  static bool only_passes_on(const Definition& entry) {
    const Term& call = *entry.body;
    if (!callee_of(call) || call.parts.size() != entry.arity + 1) return false;
    for (size_t index = 0; index < entry.arity; ++index) {
      if (!call.parts[index + 1].is(Form::Local) || call.parts[index + 1].index() != index) return false;
    }
    return entry.is_function;
  }

  /// The emitter names the function that takes a turn `f_turn`, and leaves `f` to start the driver.
  void join_entries() {
    constexpr std::string_view kSuffix = "_turn";
    const auto stem = [](const std::string& name) { return name.substr(0, name.find('!')); };
    std::map<size_t, size_t> moved;
    for (const size_t member : members_) {
      std::string& name = program_.definitions[member].name = stem(program_.definitions[member].name);
      if (name.ends_with(kSuffix)) name.resize(name.size() - kSuffix.size());
    }
    for (size_t index = 0; index < program_.definitions.size(); ++index) {
      Definition& entry = program_.definitions[index];
      if (!entry.body || members_.contains(index) || !only_passes_on(entry)) continue;
      const size_t member = entry.body->parts[0].index();
      if (!members_.contains(member) || program_.definitions[member].name != stem(entry.name)) continue;
      entry.body.reset();
      program_.types.join_effects(entry.type, program_.definitions[member].type);
      moved[index] = member;
    }
    program_.for_each_body([&](const Definition&, Term& body) {
      walk(body, [&](Term& term) {
        if (!term.is(Form::Global) || !moved.contains(term.index())) return;

        term.number = static_cast<int64_t>(moved.at(term.index()));
      });
    });
  }

  Program& program_;
  Turns turns_;
  std::set<size_t> members_;
};

}  // namespace

void undo_turns(Program& program) {
  for (size_t index = 0; index < program.definitions.size(); ++index) {
    if (std::optional<Turns> turns = driven_by(program, index)) Undoer(program, std::move(*turns)).run();
  }
}

}  // namespace codex::roc::read
