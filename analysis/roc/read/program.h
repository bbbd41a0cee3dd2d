#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "roc/read/problem.h"
#include "roc/read/types.h"
#include "threading/doors.h"

namespace codex::roc::read {

/// Each comment gives the fields that a form uses, then its `parts`.
enum class Form : uint8_t {
  Integer,   ///< `number`
  Real,      ///< `text`: its digits
  Text,      ///< `text`
  Char,      ///< `number`: its CCE code
  Boolean,   ///< `number`
  Nothing,   ///<
  Local,     ///< `number`.  In a pattern, it binds.
  Global,    ///< `number`: a definition
  Builtin,   ///< `text`: a builtin, operator or operation.  argument...
  Tag,       ///< `number`: the constructor's place in the sum that is its type.  argument...
  Call,      ///< callee, argument...
  If,        ///< condition, then, else
  Match,     ///< subject, Arm...
  Arm,       ///< pattern, body, guard?
  Block,     ///< Let..., result
  Let,       ///< pattern, value
  Lambda,    ///< Local..., body
  List,      ///< element...  As a pattern, of exactly that length.
  Tuple,     ///< element...
  Record,    ///< Entry...
  Update,    ///< record, Entry...
  Entry,     ///< `number`: the field's place in its record.  value
  Field,     ///< `number`.  record
  Crash,     ///< `text`: its message
  Wildcard,  ///< This and the next two are patterns only.
  Cons,      ///< head, tail
  Either,    ///< pattern...

  // These last only until the stage that is named.
  Wrapping,  ///< `text`: the operator.  left, right.                     wrapping.cpp
  Element,   ///< `number`.  tuple.                                       tidy.cpp
  Door,      ///< `text`: its Codex name.  state, argument...             unthread.cpp
  Start,     ///< The first state.                                        unthread.cpp
  Halt,      ///< state.                                                  unthread.cpp
};

/// Roc on its way to Codex: typed, with names resolved and idioms undone.
struct Term {
  Form form = Form::Nothing;
  TypeId type = 0;
  Place place = {};
  std::vector<Term> parts = {};
  std::string text = {};
  int64_t number = 0;
  /// Evaluating it has an effect that Codex's types show.
  bool has_effect = false;
  /// It keeps its turn, though no type shows why: Roc passed it the state, or its effect is grounded.
  bool takes_state = false;
  /// A Call, Builtin or Tag that lacks its last arguments. A Tag still has its sum as its `type`.
  bool is_partial = false;

  bool is(Form wanted) const { return form == wanted; }
  bool is(std::string_view builtin) const { return form == Form::Builtin && text == builtin; }
  /// A literal or a local: evaluating it does nothing.
  bool is_atom() const { return form <= Form::Local; }
  size_t index() const { return static_cast<size_t>(number); }
};

/// Braces would copy each term.
template <class... Terms>
std::vector<Term> terms(Terms... each) {
  std::vector<Term> all;
  (all.push_back(std::move(each)), ...);
  return all;
}

inline bool is_same_local(const Term& one, const Term& other) {
  return one.is(Form::Local) && other.is(Form::Local) && one.number == other.number;
}

/// The definition that a Call names directly, if it is such a call.
inline std::optional<size_t> callee_of(const Term& term) {
  if (!term.is(Form::Call) || !term.parts[0].is(Form::Global)) return std::nullopt;
  return term.parts[0].index();
}

/// The codes up to `%` have literals that every Codex compiler reads alike.
inline bool has_char_literal(const Term& term) {
  return term.is(Form::Char) && term.number >= 1 && term.number <= 96;
}

/// Whether that part, if it runs, gives the value of the whole.
inline bool is_tail(const Term& whole, size_t part) {
  if (whole.is(Form::If) || whole.is(Form::Match)) return part > 0;
  return whole.is(Form::Arm) ? part == 1 : whole.is(Form::Block) && part + 1 == whole.parts.size();
}

/// Calls `visit` on `term`, and then on everything inside it.
template <class Tree, class Visit>
void walk(Tree& term, const Visit& visit) {
  visit(term);
  for (auto& part : term.parts) walk(part, visit);
}

/// Calls `visit` on everything inside `term`, and then on it.
template <class Visit>
void walk_up(Term& term, const Visit& visit) {
  for (Term& part : term.parts) walk_up(part, visit);
  visit(term);
}

/// Puts a part of a term in the place of the whole.
inline void hoist(Term& whole, Term& part) { whole = Term(std::move(part)); }

struct Local {
  std::string name;
  TypeId type = 0;

  /// The emitter's own, which no person would have written.
  bool is_temporary() const { return name.find("__") != std::string::npos; }
  /// The parameter of a lambda that the emitter wrapped around a function.
  bool is_made_up() const { return is_temporary() || name == "arg" || name.starts_with("arg_"); }
};

/// A field with its type, or a constructor with the types that it holds.
struct Member {
  std::string name;
  std::vector<TypeId> types;
};

/// Names are Roc's until `choose_names`.
struct Declaration {
  std::string module;
  std::string name;
  Place place;
  bool is_record = false;
  std::vector<std::string> parameters = {};
  std::vector<Member> members = {};
  /// It was the emitter's own, and what it served has been undone.
  bool is_gone = false;
};

struct Definition {
  std::string module;
  std::string name;
  Place place;
  TypeId type = 0;
  /// The type variables that `==` is used on.
  std::vector<std::string> compared = {};
  /// The first `arity` locals are the parameters.
  size_t arity = 0;
  /// Roc calls it, perhaps with no arguments. Otherwise it is a constant.
  bool is_function = false;
  /// Its parameters are `Integer wrapping`.
  bool wraps = false;
  /// It belongs to the effect that is named as its module, and has no body.
  bool is_operation = false;
  /// Roc gave it the state, and did not get it back.
  bool looks_at_state = false;
  std::vector<Local> locals = {};
  /// An excerpt has none for what it only mentions.
  std::optional<Term> body = {};

  Term new_local(std::string local_name, TypeId local_type, Place at) {
    locals.push_back({std::move(local_name), local_type});
    return {.form = Form::Local,
            .type = local_type,
            .place = at,
            .number = static_cast<int64_t>(locals.size() - 1)};
  }
};

/// How often the body names each local. A binder counts.
std::vector<uint32_t> mentions_of_locals(const Definition& definition);

/// A type of list or record that Roc keeps in the store, and the Integer that stands for it.
struct StoredType {
  TypeId index = 0;
  TypeId contents = 0;
};

/// Codex's effect labels.
using Labels = std::set<std::string>;

struct Program {
  Program(size_t source_bytes, threading::State unit_state) : types(source_bytes), state(unit_state) {}

  Types types;
  std::vector<Declaration> declarations;
  std::deque<Definition> definitions;
  /// One definition as we emit it, so its writes are known to be safe in place, and what it calls has no
  /// body.
  bool is_excerpt = false;
  /// The module that the others were found from.
  std::string root;
  threading::State state;
  /// `main!`, and later the `opening`.
  std::optional<size_t> entry;
  /// What the Machine is booted with, which the `opening` must declare exactly.
  std::optional<std::vector<std::string>> boot_effects;

  std::vector<StoredType> objects;

  /// Effects that are known without reading a body.
  std::vector<std::pair<TypeId, std::string>> given_effects;
  /// By EffectId, once `infer_effects` has run.
  std::vector<Labels> effects;
  /// By module: the effects that it performs and no signature declares.
  std::map<std::string, Labels> grounds;

  bool is_kernel() const { return state == threading::State::Device; }
  const Declaration& declaration(TypeId type) const { return declarations[types[type].index]; }
  /// Of one field or constructor of a declared type, with the type's arguments put in.
  std::vector<TypeId> member_types(TypeId type, size_t member);

  /// Calls `visit` on each definition that has a body. It may add definitions.
  template <class Visit>
  void for_each_body(const Visit& visit) {
    for (size_t index = 0; index < definitions.size(); ++index) {
      types.refuel();
      if (definitions[index].body) visit(definitions[index], *definitions[index].body);
    }
  }
};

}  // namespace codex::roc::read
