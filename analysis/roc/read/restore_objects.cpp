#include <map>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

bool grows(const Term& term) { return term.is("%list-push") || term.is("%list-insert-at"); }

/// A push onto a list that the definition read out of a record or a constructor makes a new list if its
/// result is used, so there it cannot stand for the store's.
class PushChecker {
 public:
  explicit PushChecker(const Definition& definition)
      : mentions_(mentions_of_locals(definition)), is_member_(definition.locals.size()) {}

  void visit(const Term& term, bool is_used) {
    if (grows(term) && is_used && is_member(term.parts[0])) throw KeepsStore{};
    if (term.is(Form::Let) || term.is(Form::Arm)) note_members(term.parts[0]);
    for (size_t index = 0; index < term.parts.size(); ++index)
      visit(term.parts[index], uses(term, index, is_used));
    if (term.is(Form::Let) && term.parts[0].is(Form::Local))
      is_member_[term.parts[0].index()] = is_member(term.parts[1]);
  }

 private:
  bool is_member(const Term& term) const {
    if (term.is(stored::kGet) || term.is(stored::kNew)) return is_member(term.parts[0]);
    return term.is(Form::Field) || term.is(stored::kTail) ||
           (term.is(Form::Local) && is_member_[term.index()]);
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

/// Has what follows a write read the object by the write's name. The emitter does that within one block;
/// doing it for the blocks that it has since joined leaves a second trip nothing to change.
class NewestNames {
 public:
  explicit NewestNames(Definition& definition) : definition_(definition) {}

  void visit(Term& term) {
    if (term.is(Form::Local) && newest_.contains(object_of(term))) term.number = newest_.at(object_of(term));
    const std::map<int64_t, int64_t> outside = term.is(Form::Block) ? newest_ : std::map<int64_t, int64_t>{};
    for (Term& part : term.parts) visit(part);
    if (term.is(Form::Let)) follow(term.parts[0], term.parts[1]);
    if (term.is(Form::Block)) newest_ = outside;
  }

 private:
  int64_t object_of(const Term& local) const {
    return objects_.contains(local.number) ? objects_.at(local.number) : local.number;
  }

  static const Term* written_local(const Term& value) {
    if (value.is(Form::Block)) return written_local(value.parts.back());
    if (!value.is(stored::kPut) && !value.is("%list-set-at") && !grows(value)) return nullptr;
    return value.parts[0].is(Form::Local) ? value.parts.data() : written_local(value.parts[0]);
  }

  void follow(Term& name, const Term& value) {
    const Term* written = written_local(value);
    if (written != nullptr && name.is(Form::Wildcard))
      name = definition_.new_local(definition_.locals[written->index()].name, value.type, name.place);
    if (!name.is(Form::Local) || (written == nullptr && !value.is(Form::Local))) return;
    objects_[name.number] = object_of(written != nullptr ? *written : value);
    if (written != nullptr) newest_[object_of(name)] = name.number;
  }

  Definition& definition_;
  /// For a local, the first that is sure to name the same object.
  std::map<int64_t, int64_t> objects_;
  /// For each such first, the name of its latest write in scope.
  std::map<int64_t, int64_t> newest_;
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

/// Where tails are views, the emitter leaves the pattern's unbound and takes one of the subject.
void join_view(const Term& subject, Term& arm) {
  Term& body = arm.parts[1];
  if (!arm.parts[0].is(Form::Cons) || !arm.parts[0].parts[1].is(Form::Wildcard) || !body.is(Form::Block))
    return;
  Term& let = body.parts[0];
  if (!let.is(Form::Let) || !let.parts[0].is(Form::Local) || !let.parts[1].is(stored::kTail) ||
      !is_same_local(let.parts[1].parts[0], subject))
    return;
  arm.parts[0].parts[1] = std::move(let.parts[0]);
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
    NewestNames(definition).visit(body);
    PushChecker(definition).visit(body, true);
    walk(body, [](Term& term) {
      if (!term.is(Form::Match) || !term.parts[0].is(stored::kGet)) return;
      for (Term& arm : std::span(term.parts).subspan(1)) join_view(term.parts[0].parts[0], arm);
    });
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
