#include "roc/rewrite/tail_calls.h"

#include <algorithm>

#include "core/dictionaries.h"
#include "roc/plain_types.h"
#include "roc/rewrite/shapes.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Definition;
using core::Expr;
using core::Kind;
using core::Op;
using core::parts_of;

Definition helper_of(const Definition& definition, std::string_view suffix) {
  Definition helper = definition;
  helper.id = core::derived_id(definition.id, Name::of(definition.name().text() + std::string(suffix)));
  return helper;
}

/// The definition with only its parameters, for a new body that passes on `arguments`.
Definition emptied(const Definition& definition, std::vector<Expr>& arguments) {
  Definition shell = definition;
  shell.locals.resize(shell.arity);
  for (core::LocalId at = 0; at < shell.arity; ++at) arguments.push_back(Builder(shell, {}).local(at));
  return shell;
}

bool prepends(const Expr& tail, const Definition& fold) {
  if (!tail.is(Kind::Binary) || (tail.op != Op::Append && tail.op != Op::Cons)) return false;
  return is_call_of(tail.parts[1], fold);
}

bool makes_call(const Expr& expr) {
  const bool is_plain = calls_builtin(expr, "list-at") || calls_builtin(expr, "list-length");
  if (is_named(expr)) return !expr.is(Kind::Constructor);
  if (expr.is(Kind::Call) && !is_plain && !expr.parts[0].is(Kind::Constructor)) return true;
  return std::any_of(expr.parts.begin() + (is_plain ? 1 : 0), expr.parts.end(), makes_call);
}

/// The element is then computed before the recursion and not after, so it may not call anything.
bool pushes(const Expr& tail, const Definition& fold) {
  return (calls_builtin(tail, "list-push") || calls_builtin(tail, "list-snoc")) && tail.parts.size() == 3 &&
         is_call_of(tail.parts[1], fold) && !makes_call(tail.parts[2]);
}

template <class Test>
bool any_tail(const Definition& definition, const Test& test) {
  bool found = false;
  for_each_tail(definition.body, [&](const Expr& tail) { found = found || test(tail, definition); });
  return found;
}

bool is_empty(const Expr& expr) {
  return (expr.is(Kind::List) && expr.parts.empty()) || (expr.is(Kind::Text) && expr.text.empty());
}

Name capitalised(const Definition& definition, std::string_view suffix) {
  std::string name;
  bool starts_word = true;
  for (const char letter : definition.name().text()) {
    if (letter != '-')
      name += starts_word && letter >= 'a' && letter <= 'z' ? static_cast<char>(letter + 'A' - 'a') : letter;
    starts_word = letter == '-';
  }
  return Name::of(name + std::string(suffix));
}

void retype_tails(Expr& expr, Type type) {
  if (expr.is(Kind::If) || expr.is(Kind::Match)) {
    for (size_t at = 1; at < expr.parts.size(); ++at) retype_tails(expr.parts[at], type);
  }
  if (expr.is(Kind::Arm)) retype_tails(expr.parts[1], type);
  if (expr.is(Kind::Block) && !expr.parts.empty()) retype_tails(expr.parts.back(), type);
  expr.type = type;
}

}  // namespace

bool is_call_of(const Expr& expr, const Definition& callee) {
  return expr.is(Kind::Call) && expr.parts[0].definition == callee.id &&
         expr.parts.size() == callee.arity + size_t{1};
}

bool is_fold(const Definition& definition) {
  return any_tail(definition, prepends) != any_tail(definition, pushes);
}

std::vector<core::DefinitionPtr> with_accumulator(const Definition& fold) {
  const bool grows_right = any_tail(fold, prepends);
  check::Signature signature = check::signature_of(fold.type, fold.arity);
  const Type result = signature.result;
  Definition loop = helper_of(fold, "-acc");
  signature.parameters.insert(signature.parameters.begin(), result);
  loop.type = Type::function(signature.parameters, result, signature.row);
  make_first_parameter(loop, Builder(loop, {}).new_local(Name::of("acc"), result));
  for_each_tail(loop.body, [&](Expr& tail) {
    const Builder build(loop, tail.span);
    Expr sum = build.local(0);
    if (prepends(tail, fold)) {
      sum = tail.op == Op::Cons
                ? builtin_call(build, result, "list-push", parts_of(std::move(sum), std::move(tail.parts[0])))
                : build.binary(Op::Append, result, std::move(sum), std::move(tail.parts[0]));
      tail = Expr(std::move(tail.parts[1]));
    } else if (pushes(tail, fold)) {
      sum = build.binary(Op::Cons, result, std::move(tail.parts[2]), std::move(sum));
      tail = Expr(std::move(tail.parts[1]));
    }
    if (is_call_of(tail, fold)) {
      tail.parts[0] = build.global(loop.id, loop.type);
      tail.parts.insert(tail.parts.begin() + 1, std::move(sum));
    } else if (is_empty(tail)) {
      tail = std::move(sum);
    } else {
      tail = grows_right ? build.binary(Op::Append, result, std::move(sum), Expr(std::move(tail)))
                         : build.binary(Op::Append, result, Expr(std::move(tail)), std::move(sum));
    }
  });
  std::vector<Expr> arguments;
  Definition start = emptied(fold, arguments);
  const Builder build(start, {});
  const bool is_text = check::representation(result).is(check::TypeKind::Text);
  arguments.insert(arguments.begin(), is_text ? build.text("") : build.node(Kind::List, result));
  start.body = build.call(build.global(loop.id, loop.type), std::move(arguments));
  return {core::seal(std::move(start)), core::seal(std::move(loop))};
}

check::TypeDeclaration TailCycle::step_type() const {
  const Definition& first = *members[0];
  check::TypeDeclaration type{
      .item = first.item, .name = capitalised(first, "Turn"), .form = check::TypeDeclaration::Form::Sum};
  for (const Definition* member : members) {
    std::vector<Type> fields = check::signature_of(member->type, member->arity).parameters;
    for (Type& field : fields) field = unbounded(field);
    type.constructors.push_back({capitalised(*member, "Next"), std::move(fields)});
  }
  type.constructors.push_back(
      {capitalised(first, "Done"), {unbounded(check::signature_of(first.type, first.arity).result)}});
  std::vector<Name> variables;
  collect_variables(first.type, variables);
  for (const Name variable : variables) {
    if (std::count(type.parameters.begin(), type.parameters.end(), variable) == 0)
      type.parameters.push_back(variable);
  }
  return type;
}

std::vector<core::DefinitionPtr> TailCycle::rewrite(const Definition& member) const {
  const check::TypeDeclaration declared = step_type();
  std::vector<Type> variables;
  for (const Name variable : declared.parameters) variables.push_back(Type::variable(variable));
  const Type turn = Type::named(declared.name, variables);
  const Type result = declared.constructors.back().fields[0];
  check::Row row;
  for (const Definition* each : members) {
    const check::Row own = check::signature_of(each->type, each->arity).row;
    for (const check::Label& label : own.labels) row.add(label);
    if (own.tail) row.tail = own.tail;
  }
  const auto next = [&](const Builder& build, size_t index, std::vector<Expr> fields) {
    const check::Constructor& constructor = declared.constructors[index];
    const Type type = Type::function(constructor.fields, turn);
    return build.call(build.named(Kind::Constructor, type, constructor.name, static_cast<int64_t>(index)),
                      std::move(fields));
  };
  const auto step_of = [&](const Builder& build, size_t index) {
    return build.global(
        core::derived_id(members[index]->id, Name::of(members[index]->name().text() + "-turn")),
        Type::function(declared.constructors[index].fields, turn, row));
  };
  const auto own = static_cast<size_t>(std::find(members.begin(), members.end(), &member) - members.begin());

  Definition step = helper_of(member, "-turn");
  step.type = step_of({step, {}}, own).type;
  for_each_tail(step.body, [&](Expr& tail) {
    const Builder build(step, tail.span);
    const auto called =
        static_cast<size_t>(std::find_if(members.begin(), members.end(),
                                         [&](const Definition* each) { return is_call_of(tail, *each); }) -
                            members.begin());
    std::vector<Expr> fields = called == members.size() ? parts_of(std::move(tail)) : std::move(tail.parts);
    if (called != members.size()) fields.erase(fields.begin());
    tail = called == own ? build.call(step_of(build, own), std::move(fields))
                         : next(build, called, std::move(fields));
  });
  retype_tails(step.body, turn);

  Definition loop{.id = core::derived_id(members[0]->id, Name::of(members[0]->name().text() + "-turns")),
                  .item = members[0]->item,
                  .type = Type::function({turn}, result, row),
                  .compared = members[0]->compared};
  std::vector<Expr> arguments;
  Definition start = emptied(member, arguments);
  const Builder starter(start, {});
  start.body =
      starter.call(starter.global(loop.id, loop.type), parts_of(next(starter, own, std::move(arguments))));
  std::vector<core::DefinitionPtr> all = {core::seal(std::move(start)), core::seal(std::move(step))};
  if (own != 0) return all;

  const Builder build(loop, {});
  loop.body =
      build.node(Kind::Match, result, parts_of(build.local(build.new_parameter(Name::of("turn"), turn))));
  for (size_t index = 0; index <= members.size(); ++index) {
    const check::Constructor& constructor = declared.constructors[index];
    Expr pattern = build.named(Kind::ConstructorPattern, turn, constructor.name, static_cast<int64_t>(index));
    std::vector<Expr> fields;
    for (const Type field : constructor.fields) {
      const Name name =
          index < members.size() ? members[index]->locals[fields.size()].name : Name::of("result");
      pattern.parts.push_back(build.bind(build.new_local(name, field)));
      fields.push_back(build.local(pattern.parts.back().local()));
    }
    Expr body = index == members.size()
                    ? std::move(fields[0])
                    : build.call(build.global(loop.id, loop.type),
                                 parts_of(build.call(step_of(build, index), std::move(fields))));
    loop.body.parts.push_back(build.arm(std::move(pattern), std::move(body)));
  }
  all.push_back(core::seal(std::move(loop)));
  return all;
}

core::DefinitionPtr with_inlined(const Definition& caller, const Definition& forwarder) {
  Definition result = caller;
  for_each_tail(result.body, [&](Expr& tail) {
    if (!is_call_of(tail, forwarder)) return;
    const Builder build(result, tail.span);
    const auto first = static_cast<core::LocalId>(result.locals.size());
    result.locals.insert(result.locals.end(), forwarder.locals.begin(), forwarder.locals.end());
    std::vector<Expr> steps;
    for (core::LocalId at = 0; at < forwarder.arity; ++at) {
      if (!tail.parts[at + 1].is(Kind::Local))
        steps.push_back(build.let(first + at, std::move(tail.parts[at + 1])));
    }
    Expr body = forwarder.body;
    core::walk(body, [&](Expr& expr) {
      expr.span = tail.span;
      if (!expr.is(Kind::Local) && !expr.is(Kind::Bind)) return;
      const bool is_renamed = expr.local() < forwarder.arity && tail.parts[expr.local() + 1].is(Kind::Local);
      expr.number = is_renamed ? tail.parts[expr.local() + 1].number : first + expr.number;
    });
    tail = sequence(std::move(steps), std::move(body));
  });
  return core::seal(std::move(result));
}

}  // namespace codex::roc
