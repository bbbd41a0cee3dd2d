#include <algorithm>

#include "roc/read/idiom_patterns.h"
#include "roc/read/stages.h"
#include "roc/read/uses.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;

/// Codex writes fields, never a whole record: `put(store, a, { ..get(store, a), f: v })` keeps only `f: v`.
void keep_entries(Term& put) {
  Term update = std::move(put.parts[2]);
  const bool revises = update.is(Form::Update) && update.parts[0].is(Form::Door) &&
                       update.parts[0].text == stored::kGet &&
                       is_same_local(update.parts[0].parts[0], put.parts[0]) &&
                       is_same_local(update.parts[0].parts[1], put.parts[1]);
  if (!revises) throw KeepsStore{};
  put.parts.pop_back();
  std::move(update.parts.begin() + 1, update.parts.end(), std::back_inserter(put.parts));
}

void call_as_door(Term& term, const Accessors& accessors) {
  const Term& name = term.is(Form::Call) ? term.parts[0] : term;
  const auto found =
      name.is(Form::Global) ? accessors.operations.find(name.index()) : accessors.operations.end();
  if (found == accessors.operations.end()) return;
  const std::string_view operation = found->second;
  if (operation == stored::kEmpty) {
    term.form = Form::Start;
  } else if (term.is(Form::Call)) {
    term.form = Form::Door;
    term.text = operation;
    term.parts.erase(term.parts.begin());
    if (operation == stored::kPut) keep_entries(term);
  }
}

/// In Roc an object's index is an I64. The types that values flow between are one by now, so those that reach
/// an accessor are the indexes, and each must serve one type of object and no arithmetic.
class Indexes {
 public:
  explicit Indexes(const Program& program) : program_(program), types_(program.types) {
    std::set<const Type*> distinct = {&types_[types_.integer()]};
    for (const StoredType& each : program.objects) {
      if (!distinct.insert(&types_[each.index]).second) throw KeepsStore{};
    }
  }

  /// An operator on indexes would become one on the objects.
  void check(const Term& term) const {
    const bool computes = term.is(Form::Builtin) && is_operator(term.text) && !term.is("&") && !term.is("::");
    const bool compares = term.is(Form::Global) && !program_.definitions[term.index()].compared.empty();
    std::set<size_t> seen;
    if ((computes || compares) && holds_index(computes ? term.parts[0].type : term.type, seen))
      throw KeepsStore{};
  }

 private:
  bool is_index(const Type& type) const {
    return std::any_of(program_.objects.begin(), program_.objects.end(),
                       [&](const StoredType& each) { return &types_[each.index] == &type; });
  }

  bool holds_index(TypeId id, std::set<size_t>& seen) const {
    return types_.any(id, [&](const Type& type) {
      if (!type.is(Kind::Declared) || !seen.insert(type.index).second) return is_index(type);
      const std::vector<Member>& members = program_.declarations[type.index].members;
      return std::any_of(members.begin(), members.end(), [&](const Member& member) {
        return std::any_of(member.types.begin(), member.types.end(),
                           [&](TypeId held) { return holds_index(held, seen); });
      });
    });
  }

  const Program& program_;
  const Types& types_;
};

/// `get` gives a copy, and Codex the object itself. They are alike only until the next write.
void require_brief_looks(const Program& program, Term& body) {
  const auto is_get = [](const Term& term) { return term.is(stored::kGet); };
  if (is_get(body)) throw KeepsStore{};
  walk(body, [&](Term& parent) {
    for (size_t index = 0; index < parent.parts.size(); ++index) {
      Term& part = parent.parts[index];
      // An accessor that is passed as a value.
      if (part.is(Form::Global) && !program.definitions[part.index()].body &&
          !program.definitions[part.index()].is_operation)
        throw KeepsStore{};
      if (!is_get(part) || (is_write(parent) && index == 0)) continue;
      if (!parent.is(Form::Field) && !glances_at(parent, index)) throw KeepsStore{};
      // Codex reads the object when the operation runs, after all of its operands.
      part.takes_state = false;
      parent.takes_state = true;
    }
  });
}

}  // namespace

void open_store(Program& program, const Accessors& accessors) {
  const Indexes indexes(program);

  program.declarations[accessors.store].members.clear();
  program.declarations[accessors.store].is_gone = true;
  for (TypeId id = 0; id < program.types.size(); ++id) {
    Type& type = program.types[id];
    if (type.is(Kind::Declared) && type.index == accessors.store) type = {Kind::State, "Store"};
  }
  program.for_each_body([&](const Definition&, Term& body) {
    walk_up(body, [&](Term& term) {
      indexes.check(term);
      call_as_door(term, accessors);
    });
  });
  try {
    unthread(program, "Store", true);
  } catch (const Problem&) {
    throw KeepsStore{};
  }
  restore_equalities(program);
  program.for_each_body([&](const Definition&, Term& body) { require_brief_looks(program, body); });
}

}  // namespace codex::roc::read
