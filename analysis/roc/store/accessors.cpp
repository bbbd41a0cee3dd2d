#include "roc/store/accessors.h"

#include <algorithm>

#include "base/format.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

constexpr std::string_view kPut = "put";
constexpr std::string_view kEmpty = "empty-store";

DefId accessor_id(std::string_view verb, Type type) {
  return store_id(Name::of(fmt::format("{}-{}", verb, name_part(type))));
}

Expr no_objects(const Builder& build, Type field) {
  if (field.is(TypeKind::List)) return build.node(Kind::List, field);
  return pair(build, no_objects(build, field->arguments[0]), no_objects(build, field->arguments[1]));
}

/// One accessor as it is being built. Its first parameter is the store.
class Draft {
 public:
  Draft(std::string_view verb, Type type, const StoreLayout& layout)
      : definition_{.id = accessor_id(verb, type), .item = accessor_id(verb, type)},
        field_(Name::of(name_part(type))),
        index_(std::find(layout.shared.begin(), layout.shared.end(), type) - layout.shared.begin()),
        store(parameter("store", layout.store())) {}

  Expr parameter(std::string_view name, Type type) {
    return build.local(build.new_parameter(Name::of(name), type));
  }

  Expr let(std::string_view name, Expr value) {
    const core::LocalId local = build.new_local(Name::of(name), value.type);
    steps_.push_back(build.let(local, std::move(value)));
    return build.local(local);
  }

  Expr field(Type type) const { return build.named(Kind::Field, type, field_, index_, {store}); }
  Expr objects(Type contents) const { return field(Type::list(contents)); }
  Expr with_objects(Expr old, Expr objects) const {
    return build.named(Kind::FieldStore, store.type, field_, index_,
                       parts_of(std::move(old), std::move(objects)));
  }

  /// The field, and the store without it. With one holder, Roc writes its lists in place.
  std::pair<Expr, Expr> take_field(Type type) {
    Expr taken = let("objects", field(type));
    return {taken, let("emptied", with_objects(store, no_objects(build, type)))};
  }
  std::pair<Expr, Expr> take_objects(Type contents) { return take_field(Type::list(contents)); }

  std::pair<Expr, Expr> let_pair(std::string_view first, std::string_view second, Expr value) {
    const core::LocalId left = build.new_local(Name::of(first), value.type->arguments[0]);
    const core::LocalId right = build.new_local(Name::of(second), value.type->arguments[1]);
    steps_.push_back(
        build.node(Kind::Let, Type::nothing(),
                   parts_of(pair_pattern(build, build.bind(left), build.bind(right)), std::move(value))));
    return {build.local(left), build.local(right)};
  }

  core::DefinitionPtr finish(Expr result) {
    std::vector<Type> parameters;
    for (size_t at = 0; at < definition_.arity; ++at) parameters.push_back(definition_.locals[at].type);
    definition_.type = Type::function(parameters, result.type);
    definition_.body = sequence(std::move(steps_), std::move(result));
    return core::seal(std::move(definition_));
  }

 private:
  core::Definition definition_;
  Name field_;
  int64_t index_;
  std::vector<Expr> steps_;

 public:
  const Builder build{definition_, {}};
  const Expr store;
};

Expr both(const Builder& build, Expr first, Expr second) {
  return first.is(Kind::Boolean)
             ? second
             : build.binary(core::Op::And, Type::boolean(), std::move(first), std::move(second));
}

}  // namespace

Expr Accessors::call(const Builder& build, std::string_view verb, Type type, Type result, bool threaded,
                     std::vector<Expr> arguments) {
  std::vector<Type> parameters;
  if (threaded) parameters.push_back(types_.layout().store());
  for (const Expr& argument : arguments) parameters.push_back(argument.type);
  const Type function = Type::function(parameters, threaded ? pair_type(parameters[0], result) : result);
  return exact_call(build, result, build.global(accessor_id(verb, type), function), std::move(arguments));
}

Expr Accessors::make(const Builder& build, Type type, Expr contents) {
  return call(build, "new", type, Type::integer(), true, parts_of(std::move(contents)));
}

Expr Accessors::put(const Builder& build, Type type, Expr object, Expr contents) {
  return call(build, kPut, type, Type::integer(), true, parts_of(std::move(object), std::move(contents)));
}

Expr Accessors::write_list(const Builder& build, Type type, Name builtin, std::vector<Expr> operands) {
  const std::string_view verb = builtin.is("list-set-at")      ? "set"
                                : builtin.is("list-insert-at") ? "insert"
                                                               : "push";
  return call(build, verb, type, Type::integer(), true, std::move(operands));
}

Expr Accessors::tail(const Builder& build, Type type, Expr list) {
  return call(build, "tail", type, Type::integer(), true, parts_of(std::move(list)));
}

Expr Accessors::get(const Builder& build, Type type, Expr store, Expr object) {
  return call(build, "get", type, types_.contents(type), false,
              parts_of(std::move(store), std::move(object)));
}

Expr Accessors::element(const Builder& build, Type type, Expr store, Expr list, Expr at) {
  return call(build, "at", type, types_.contents(erased(type))->arguments[0], false,
              parts_of(std::move(store), std::move(list), std::move(at)));
}

Expr Accessors::equal(const Builder& build, Type type, const Expr& store, Expr left, Expr right) {
  if (!types_.reaches_shared(type))
    return build.binary(core::Op::Equal, Type::boolean(), std::move(left), std::move(right));
  if (std::find(compared_.begin(), compared_.end(), erased(type)) == compared_.end())
    compared_.push_back(erased(type));
  return call(build, "equal", type, Type::boolean(), false,
              parts_of(store, std::move(left), std::move(right)));
}

Expr Accessors::empty(const Builder& build) {
  return build.global(store_id(Name::of(kEmpty)), types_.layout().store());
}

core::DefinitionPtr Accessors::define_make(Type type) {
  Draft draft("new", type, types_.layout());
  const Expr contents = draft.parameter("contents", types_.contents(type));
  const auto [objects, emptied] = draft.take_objects(contents.type);
  const Expr index = draft.let("index", builtin_call(draft.build, Type::integer(), "list-length", {objects}));
  Expr grown = builtin_call(draft.build, objects.type, "list-push", {objects, contents});
  return draft.finish(pair(draft.build, draft.with_objects(emptied, std::move(grown)), index));
}

core::DefinitionPtr Accessors::define_get(Type type) {
  Draft draft("get", type, types_.layout());
  const Expr index = draft.parameter("index", Type::integer());
  return draft.finish(builtin_call(draft.build, types_.contents(type), "list-at",
                                   {draft.objects(types_.contents(type)), index}));
}

core::DefinitionPtr Accessors::define_element(Type type) {
  Draft draft("at", type, types_.layout());
  const Expr list = get(draft.build, type, draft.store, draft.parameter("index", Type::integer()));
  const Expr at = draft.parameter("at", Type::integer());
  return draft.finish(builtin_call(draft.build, list.type->arguments[0], "list-at", {list, at}));
}

core::DefinitionPtr Accessors::define_write(Type type, std::string_view verb) {
  Draft draft(verb, type, types_.layout());
  const Builder& build = draft.build;
  const Type held_type = types_.contents(type);
  const Expr index = draft.parameter("index", Type::integer());
  std::vector<Expr> operands;
  if (verb == "set" || verb == "insert") operands.push_back(draft.parameter("at", Type::integer()));
  operands.push_back(verb == kPut ? draft.parameter("contents", held_type)
                                  : draft.parameter("element", held_type->arguments[0]));
  auto [objects, emptied] = draft.take_objects(held_type);
  Expr contents = operands.back();
  if (verb != kPut) {
    operands.insert(operands.begin(),
                    draft.let("list", builtin_call(build, held_type, "list-at", {objects, index})));
    objects = draft.let("others", builtin_call(build, objects.type, "list-set-at",
                                               {objects, index, build.node(Kind::List, held_type)}));
    contents = builtin_call(build, held_type, verb == "push" ? "list-push" : fmt::format("list-{}-at", verb),
                            std::move(operands));
  }
  Expr written = builtin_call(build, objects.type, "list-set-at", {objects, index, contents});
  return draft.finish(pair(build, draft.with_objects(emptied, std::move(written)), index));
}

/// Each hands the store's field to the function of Views.roc that is named after its verb.
std::vector<core::DefinitionPtr> Accessors::define_views(Type type) {
  const Type contents = types_.contents(type);
  const Type field = types_.field_for(type);
  const Type integer = Type::integer();
  const Type element = contents->arguments[0];
  const Type written = pair_type(field, integer);
  struct Shape {
    std::string_view verb;
    std::vector<std::pair<std::string_view, Type>> parameters;
    Type result;
  };
  const Shape shapes[] = {
      {"get", {{"index", integer}}, contents},
      {"new", {{"contents", contents}}, written},
      {"tail", {{"index", integer}}, written},
      {"set", {{"index", integer}, {"at", integer}, {"element", element}}, written},
      {"insert", {{"index", integer}, {"at", integer}, {"element", element}}, written},
      {"push", {{"index", integer}, {"element", element}}, written},
  };
  std::vector<core::DefinitionPtr> all = {define_element(type)};
  for (const auto& [verb, parameters, result] : shapes) {
    Draft draft(verb, type, types_.layout());
    std::vector<Expr> arguments = {draft.field(field)};
    for (const auto& [name, parameter] : parameters) arguments.push_back(draft.parameter(name, parameter));
    const std::string builtin = fmt::format("__view-{}", verb);
    if (result != written) {
      all.push_back(draft.finish(builtin_call(draft.build, result, builtin, std::move(arguments))));
      continue;
    }
    const auto [objects, emptied] = draft.take_field(field);
    arguments[0] = objects;
    const auto [changed, list] =
        draft.let_pair("changed", "list", builtin_call(draft.build, result, builtin, std::move(arguments)));
    all.push_back(draft.finish(pair(draft.build, draft.with_objects(emptied, changed), list)));
  }
  return all;
}

core::DefinitionPtr Accessors::define_equal(Type type) {
  Draft draft("equal", type, types_.layout());
  Expr left = draft.parameter("left", types_.represent(type));
  Expr right = draft.parameter("right", types_.represent(type));
  if (types_.layout().is_shared(type)) {
    left = draft.let("these", get(draft.build, type, draft.store, left));
    right = draft.let("those", get(draft.build, type, draft.store, right));
  }
  if (!type.is(TypeKind::List))
    return draft.finish(equal_members(draft.build, type, draft.store, left, right));
  return draft.finish(
      call(draft.build, "equal-elements", type, Type::boolean(), false, {draft.store, left, right}));
}

core::DefinitionPtr Accessors::define_equal_elements(Type type) {
  Draft draft("equal-elements", type, types_.layout());
  const Builder& build = draft.build;
  const Type list = types_.contents(type);
  const Expr left = draft.parameter("left", list);
  const Expr right = draft.parameter("right", list);
  if (!types_.reaches_shared(type->arguments[0]))
    return draft.finish(build.binary(core::Op::Equal, Type::boolean(), left, right));
  const auto length = [&](const Expr& of) {
    return builtin_call(build, Type::integer(), "list-length", {of});
  };
  const auto head = [&](const Expr& of) {
    return builtin_call(build, list->arguments[0], "__list-head", {of});
  };
  const auto tail = [&](const Expr& of) { return builtin_call(build, list, "__list-tail", {of}); };
  const auto test = [&](core::Op op, Expr a, Expr b) {
    return build.binary(op, Type::boolean(), std::move(a), std::move(b));
  };
  Expr rest =
      call(build, "equal-elements", type, Type::boolean(), false, {draft.store, tail(left), tail(right)});
  rest = build.conditional(equal(build, type->arguments[0], draft.store, head(left), head(right)),
                           std::move(rest), build.boolean(false));
  rest = build.conditional(test(core::Op::Equal, length(left), build.integer(0)), build.boolean(true),
                           std::move(rest));
  return draft.finish(build.conditional(test(core::Op::NotEqual, length(left), length(right)),
                                        build.boolean(false), std::move(rest)));
}

Expr Accessors::equal_members(const Builder& build, Type type, const Expr& store, const Expr& left,
                              const Expr& right) {
  const check::TypeDeclaration* declared = types_.program().type(type->name);
  Expr all = build.boolean(true);
  if (declared == nullptr) return all;
  for (size_t at = 0; at < declared->fields.size(); ++at) {
    const Type field = types_.program().field_types(type)[at];
    const auto of = [&](const Expr& record) {
      return build.named(Kind::Field, types_.represent(field), declared->fields[at].name,
                         static_cast<int64_t>(at), {record});
    };
    all = both(build, std::move(all), equal(build, field, store, of(left), of(right)));
  }
  if (declared->constructors.empty()) return all;
  Expr match = build.node(Kind::Match, Type::boolean(), parts_of(pair(build, left, right)));
  for (size_t at = 0; at < declared->constructors.size(); ++at) {
    Expr one =
        build.named(Kind::ConstructorPattern, left.type,
                    types_.constructor_name(declared->constructors[at].name, type), static_cast<int64_t>(at));
    Expr other = one;
    all = build.boolean(true);
    for (const Type field : types_.program().field_types(type, at)) {
      const core::LocalId these = build.new_local(Name::of("this"), types_.represent(field));
      const core::LocalId those = build.new_local(Name::of("that"), types_.represent(field));
      one.parts.push_back(build.bind(these));
      other.parts.push_back(build.bind(those));
      all = both(build, std::move(all), equal(build, field, store, build.local(these), build.local(those)));
    }
    match.parts.push_back(build.arm(pair_pattern(build, std::move(one), std::move(other)), std::move(all)));
  }
  match.parts.push_back(build.arm(build.node(Kind::Wildcard, match.parts[0].type), build.boolean(false)));
  return match;
}

std::vector<core::DefinitionPtr> Accessors::definitions(const StorePlan& plan) {
  const DefId empty_id = store_id(Name::of(kEmpty));
  core::Definition empty{.id = empty_id, .item = empty_id, .type = plan.layout.store()};
  const Builder build(empty, {});
  empty.body = build.named(Kind::Record, empty.type, plan.layout.store_name);
  std::vector<core::DefinitionPtr> all(1);
  for (const Type type : plan.layout.shared) {
    const Expr none = no_objects(build, types_.field_for(type));
    const auto index = static_cast<int64_t>(empty.body.parts.size());
    empty.body.parts.push_back(
        build.named(Kind::FieldValue, none.type, Name::of(name_part(type)), index, {none}));
    if (plan.layout.is_viewed(type)) {
      for (core::DefinitionPtr& accessor : define_views(type)) all.push_back(std::move(accessor));
      continue;
    }
    all.push_back(define_make(type));
    all.push_back(define_get(type));
    if (type.is(TypeKind::List)) all.push_back(define_element(type));
    for (const std::string_view verb : type.is(TypeKind::List)
                                           ? std::vector<std::string_view>{"set", "push", "insert"}
                                           : std::vector{kPut}) {
      all.push_back(define_write(type, verb));
    }
  }
  all[0] = core::seal(std::move(empty));
  compared_ = plan.compared;
  for (size_t at = 0; at < compared_.size(); ++at) {
    const Type type = compared_[at];
    all.push_back(define_equal(type));
    if (type.is(TypeKind::List)) all.push_back(define_equal_elements(type));
  }
  return all;
}

}  // namespace codex::roc
