#include "base/format.h"
#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;

class Unthreader {
 public:
  Unthreader(Program& program, Definition& definition, std::string_view state_name, bool may_look)
      : types_(program.types), definition_(definition), state_name_(state_name), may_look_(may_look) {}

  void run(Term& body, bool is_main) {
    if (is_main) return flow(body, kUnborn, false);
    if (!definition_.is_function || !(types_.is_threaded(definition_.type) || looks(definition_.type)))
      return stateless(body, kGone);
    definition_.looks_at_state = looks(definition_.type);
    definition_.looks_at_state ? stateless(body, 0) : flow(body, 0, true);
    // The parameters are the first locals, so the others move down.
    definition_.locals.erase(definition_.locals.begin());
    --definition_.arity;
    walk(body, [](Term& term) { term.number -= term.is(Form::Local) ? 1 : 0; });
  }

 private:
  /// The local that holds the state now, or one of the two below.
  using Current = int64_t;
  static constexpr Current kUnborn = -1;
  static constexpr Current kGone = -2;

  bool is_state(const Term& term) const { return types_[term.type].is(Kind::State); }

  bool looks(TypeId function) const {
    return may_look_ && types_.takes_state(function) && !types_.is_threaded(function);
  }

  bool is_pair(const Term& term) const {
    const Type& type = types_[term.type];
    return type.is(Kind::Tuple) && type.parts.size() == 2 && types_[type.parts[0]].is(Kind::State);
  }

  [[noreturn]] void misused(const Term& term, std::string_view how) const {
    const std::string which = term.is(Form::Local) ? '`' + definition_.locals[term.index()].name + '`'
                                                   : fmt::format("this {}", state_name_);
    refuse(term.place,
           fmt::format("{} {}; Codex has one state, so each value of it must be passed on once, in order",
                       which, how));
  }

  void consume(const Term& term, Current current) const {
    if (term.is(Form::Start) && current != kUnborn) misused(term, "is a second state");
    if (!term.is(Form::Start) && !term.is(Form::Local)) misused(term, "is not held by a name of its own");
    if (term.is(Form::Local) && term.number != current)
      misused(term, "is reused after a newer state was made");
  }

  /// Rewrites a term that has the state in hand. If `gives_pair`, it ends by giving the state back.
  void flow(Term& term, Current current, bool gives_pair) {
    if (term.is(Form::Block)) {
      block(term, current, gives_pair);
    } else if (term.is(Form::If)) {
      stateless(term.parts[0], current);
      flow(term.parts[1], current, gives_pair);
      flow(term.parts[2], current, gives_pair);
    } else if (term.is(Form::Match)) {
      stateless(term.parts[0], current);
      for (size_t index = 1; index < term.parts.size(); ++index) {
        Term& arm = term.parts[index];
        if (arm.parts.size() == 3) stateless(arm.parts[2], current);
        flow(arm.parts[1], current, gives_pair);
      }
    } else if (!gives_pair) {
      stateless(term, current);
    } else if (term.is(Form::Tuple)) {
      consume(term.parts[0], current);
      stateless(term.parts[1], current);
      return hoist(term, term.parts[1]);
    } else if (term.is(Form::Door) || (term.is(Form::Call) && types_.is_threaded(term.parts[0].type))) {
      call(term, current);
    } else if (term.is("fail")) {
      stateless(term.parts[0], current);
    } else if (!term.is(Form::Crash)) {
      misused(term, "holds a stored state");
    }
    if (gives_pair) term.type = types_[term.type].parts[1];
  }

  void call(Term& term, Current current) {
    const auto state = term.parts.begin() + (term.is(Form::Door) ? 0 : 1);
    consume(*state, current);
    term.parts.erase(state);
    term.takes_state = true;
    for (Term& part : term.parts) stateless(part, current);
    if (term.is(Form::Door)) term.form = Form::Builtin;
  }

  void block(Term& term, Current current, bool gives_pair) {
    std::vector<Term> kept;
    for (size_t index = 0; index + 1 < term.parts.size(); ++index) {
      Term& pattern = term.parts[index].parts[0];
      Term& value = term.parts[index].parts[1];
      if (value.is(Form::Halt) || is_state(value)) {
        consume(value.is(Form::Halt) ? value.parts[0] : value, current);
        current = !value.is(Form::Halt) && pattern.is(Form::Local) ? pattern.number : kGone;
        continue;
      }
      if (is_pair(value)) {
        if (!pattern.is(Form::Tuple))
          misused(value, pattern.is(Form::Wildcard) ? "is dropped" : "is stored with its answer");
        flow(value, current, true);
        if (gives_pair && !pattern.parts[0].is(Form::Local)) misused(pattern.parts[0], "is dropped");
        current = pattern.parts[0].is(Form::Local) ? pattern.parts[0].number : kGone;
        hoist(pattern, pattern.parts[1]);
      } else {
        stateless(value, current);
      }
      kept.push_back(std::move(term.parts[index]));
    }
    flow(term.parts.back(), current, gives_pair);
    kept.push_back(std::move(term.parts.back()));
    term.parts = std::move(kept);
  }

  /// Rewrites a term that makes no new state.
  void stateless(Term& term, Current current) {
    if (term.is(Form::Lambda) && types_.is_threaded(term.type)) {
      if (term.parts.size() == 2)
        refuse(term.place, "a function value that takes only the state has no Codex form");
      flow(term.parts.back(), term.parts[0].number, true);
      term.parts.erase(term.parts.begin());
      return;
    }
    if (is_pair(term) && !term.is(Form::Tuple) && !term.is(Form::Crash))
      misused(term, "is dropped or stored");
    if (is_state(term)) misused(term, "is stored, captured or used out of turn");
    if (term.is(Form::Door) || (term.is(Form::Call) && looks(term.parts[0].type))) return call(term, current);
    if (term.is(Form::Lambda) && looks(term.type)) misused(term, "is dropped by this function");
    for (Term& part : term.parts) stateless(part, term.is(Form::Lambda) ? kGone : current);
  }

  Types& types_;
  Definition& definition_;
  std::string_view state_name_;
  bool may_look_;
};

void require_stateless(const Program& program, TypeId type, Place place, const std::string& name,
                       std::string_view state_name) {
  if (!program.types.any(type, [](const Type& part) { return part.is(Kind::State); })) return;
  refuse(place,
         fmt::format(
             "`{}` stores or drops the {}; a function must take it first and give it back beside its answer",
             name, state_name));
}

}  // namespace

void unthread(Program& program, std::string_view state_name, bool may_look) {
  program.for_each_body([&](Definition& definition, Term& body) {
    Unthreader(program, definition, state_name, may_look)
        .run(body, program.entry && &definition == &program.definitions[*program.entry]);
  });
  Types& types = program.types;
  for (TypeId id = 0; id < types.size(); ++id) {
    if (!(may_look ? types.takes_state(id) : types.is_threaded(id))) continue;
    std::vector<TypeId>& parts = types[id].parts;
    if (types.is_threaded(id)) parts.back() = types[parts.back()].parts[1];
    parts.erase(parts.begin());
  }
  for (const Definition& definition : program.definitions) {
    if (definition.body)
      require_stateless(program, definition.type, definition.place, definition.name, state_name);
  }
  for (const Declaration& declared : program.declarations) {
    for (const Member& member : declared.members) {
      for (const TypeId type : member.types)
        require_stateless(program, type, declared.place, declared.name, state_name);
    }
  }
}

}  // namespace codex::roc::read
