#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

/// A push onto a list that the definition read out of a record or a constructor makes a new list if its
/// result is used, so there it cannot stand for the store's.
class PushChecker {
 public:
  explicit PushChecker(const Definition& definition)
      : mentions_(mentions_of_locals(definition)), is_member_(definition.locals.size()) {}

  void visit(const Term& term, bool is_used) {
    const bool grows = term.is("%list-push") || term.is("%list-insert-at");
    if (grows && is_used && is_member(term.parts[0])) throw KeepsStore{};
    if (term.is(Form::Let) || term.is(Form::Arm)) note_members(term.parts[0]);
    for (size_t index = 0; index < term.parts.size(); ++index)
      visit(term.parts[index], uses(term, index, is_used));
    if (term.is(Form::Let) && term.parts[0].is(Form::Local))
      is_member_[term.parts[0].index()] = is_member(term.parts[1]);
  }

 private:
  bool is_member(const Term& term) const {
    if (term.is(stored::kGet) || term.is(stored::kNew)) return is_member(term.parts[0]);
    return term.is(Form::Field) || (term.is(Form::Local) && is_member_[term.index()]);
  }

  void note_members(const Term& pattern) {
    walk(pattern, [&](const Term& whole) {
      for (const Term& part : whole.parts) {
        if (part.is(Form::Local) && !whole.is(Form::Cons)) is_member_[part.index()] = true;
      }
    });
  }

  bool uses(const Term& term, size_t index, bool is_used) const {
    const Term& first = term.parts[0];
    switch (term.form) {
      case Form::Let: return first.is(Form::Local) ? mentions_[first.index()] > 1 : !first.is(Form::Wildcard);
      case Form::If:
      case Form::Match: return is_used || index == 0;
      case Form::Arm: return is_used || index != 1;
      default: return is_used || !term.is(Form::Block);
    }
  }

  std::vector<uint32_t> mentions_;
  std::vector<bool> is_member_;
};

/// The emitter binds the tail of a list pattern, and then a new object that holds it. They are one in Codex.
void join_tails(Definition& definition, Term& arm) {
  Term& body = arm.parts[1];
  if (!body.is(Form::Block)) return;
  const Term& name = body.parts[0].parts[0];
  const Term& value = body.parts[0].parts[1];
  Term* tail = arm.parts.data();
  while (tail->is(Form::Cons)) tail = &tail->parts[1];
  if (!name.is(Form::Local) || !value.is(stored::kNew) || !is_same_local(*tail, value.parts[0]) ||
      mentions_of_locals(definition)[tail->index()] != 2)
    return;
  tail->number = name.number;
  body.parts.erase(body.parts.begin());
  if (body.parts.size() == 1) hoist(body, body.parts[0]);
}

}  // namespace

void restore_objects(Program& program) {
  if (program.objects.empty()) return;
  for (const StoredType& each : program.objects) program.types.replace(each.index, each.contents);
  program.for_each_body([&](Definition& definition, Term& body) {
    walk(body, [&](Term& term) {
      if (term.is(Form::Arm) && term.parts[0].is(Form::Cons)) join_tails(definition, term);
    });
    PushChecker(definition).visit(body, true);
    walk_up(body, [](Term& term) {
      if (term.is(stored::kGet) || term.is(stored::kNew)) {
        hoist(term, term.parts[0]);
      } else if (term.is(stored::kPut)) {
        term.form = Form::Update;
      } else if (term.is(Form::Builtin) && term.text[0] == stored::kMark) {
        term.text.erase(0, 1);
      }
    });
  });
}

}  // namespace codex::roc::read
