#include "roc/read/accessors.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.h"

namespace codex::roc::read {
namespace {

enum Part : uint8_t { Index, Contents, Position, Element, StoreAndIndex };

struct Shape {
  std::string_view operation;
  /// The parameters after the store, then the result.
  std::vector<Part> signature;
  Node roc;
};

Node writer(std::string_view parameters, std::string_view steps, std::string_view result) {
  return parse_expression(
      fmt::format("|store, {}| {{ objects = store.field  emptied = {{ ..store, field: [] }}  {}  ({{ "
                  "..emptied, field: {} "
                  "}}, index) }}",
                  parameters, steps, result));
}

Node list_writer(std::string_view parameters, std::string_view written) {
  return writer(parameters,
                R"(list = List.get(objects, I64.to_u64_wrap(index)) ?? crash("")
                   others = List.set(objects, I64.to_u64_wrap(index), []) ?? crash(""))",
                fmt::format(R"(List.set(others, I64.to_u64_wrap(index), {}) ?? crash(""))", written));
}

/// Of a list whose tails are views.
Node view_writer(std::string_view verb, std::string_view parameters) {
  return parse_expression(
      fmt::format("|store, {1}| {{ objects = store.field  emptied = {{ ..store, field: ([], []) }}  "
                  "(changed, list) = Views.{0}(objects, {1})  ({{ ..emptied, field: changed }}, list) }}",
                  verb, parameters));
}

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> kShapes = {
      {stored::kNew,
       {Contents, StoreAndIndex},
       writer("contents", "index = U64.to_i64_wrap(List.len(objects))", "List.append(objects, contents)")},
      {stored::kNew, {Contents, StoreAndIndex}, view_writer("new", "contents")},
      {stored::kGet, {Index, Contents}, parse_expression("|store, index| Views.get(store.field, index)")},
      {stored::kTail, {Index, StoreAndIndex}, view_writer("tail", "index")},
      {"%list-set-at", {Index, Position, Element, StoreAndIndex}, view_writer("set", "index, at, element")},
      {"%list-insert-at",
       {Index, Position, Element, StoreAndIndex},
       view_writer("insert", "index, at, element")},
      {"%list-push", {Index, Element, StoreAndIndex}, view_writer("push", "index, element")},
      {stored::kGet,
       {Index, Contents},
       parse_expression(R"(|store, index| List.get(store.field, I64.to_u64_wrap(index)) ?? crash(""))")},
      {stored::kPut,
       {Index, Contents, StoreAndIndex},
       writer("index, contents", "", R"(List.set(objects, I64.to_u64_wrap(index), contents) ?? crash(""))")},
      {"%list-at",
       {Index, Position, Element},
       parse_expression(
           R"(|store, index, at| List.get(get(store, index), I64.to_u64_wrap(at)) ?? crash(""))")},
      {"%list-set-at",
       {Index, Position, Element, StoreAndIndex},
       list_writer("index, at, element", R"(List.set(list, I64.to_u64_wrap(at), element) ?? crash(""))")},
      {"%list-insert-at",
       {Index, Position, Element, StoreAndIndex},
       list_writer("index, at, element", R"(List.insert(list, I64.to_u64_wrap(at), element) ?? crash(""))")},
      {"%list-push",
       {Index, Element, StoreAndIndex},
       list_writer("index, element", "List.append(list, element)")},
  };
  return kShapes;
}

/// Compares Roc with a shape, in which each field and unqualified name stands for one of the Roc's own.
class Renaming {
 public:
  bool fits(const Node& shape, const Node& node) {
    if (shape.kind != node.kind || shape.parts.size() != node.parts.size()) return false;
    const bool is_field = shape.is(Syntax::Field) || shape.is(Syntax::Entry);
    if (is_field && field.empty()) field = node.text;
    const bool is_free = shape.is(Syntax::Name) && shape.text.find('.') == std::string::npos;
    const bool is_same = is_field  ? node.text == field
                         : is_free ? pairs(shape.text, node.text)
                                   : shape.is(Syntax::String) || shape.text == node.text;
    return is_same && std::equal(shape.parts.begin(), shape.parts.end(), node.parts.begin(),
                                 [&](const Node& left, const Node& right) { return fits(left, right); });
  }

  std::string field;
  std::map<std::string, std::string> names;

 private:
  bool pairs(const std::string& ours, const std::string& theirs) {
    return names.try_emplace(ours, theirs).first->second == theirs &&
           taken_.try_emplace(theirs, ours).first->second == ours;
  }

  std::map<std::string, std::string> taken_;
};

/// `[]`, or a tuple of them.
bool is_empty_field(const Node& roc) {
  return roc.is(Syntax::Tuple) ? std::all_of(roc.parts.begin(), roc.parts.end(), is_empty_field)
                               : roc.is(Syntax::List) && roc.parts.empty();
}

bool is_empty_store(const Node& roc) {
  return roc.is(Syntax::Record) && std::all_of(roc.parts.begin(), roc.parts.end(), [](const Node& entry) {
           return entry.is(Syntax::Entry) && is_empty_field(entry.parts[0]);
         });
}

class Finder {
 public:
  Finder(Program& program, const Scope& scope) : program_(program), types_(program.types), scope_(scope) {}

  std::optional<Accessors> run() {
    for (const Shape& shape : shapes()) {
      for (size_t index = 0; index < program_.definitions.size(); ++index) try_shape(index, shape);
      // A store that nothing can be put in is none.
      if (!found_ && shape.operation != stored::kNew) return std::nullopt;
    }
    for (size_t index = 0; index < program_.definitions.size(); ++index) {
      if (is_store(program_.definitions[index].type) && is_empty_store(*scope_.source_of(index)))
        found_->operations[index] = stored::kEmpty;
    }
    for (const auto& [field, object] : by_field_) program_.objects.push_back(object);
    return found_;
  }

 private:
  bool is_store(TypeId id) const {
    const Type& type = types_[id];
    return type.is(Type::Kind::Declared) && type.parts.empty() && (!found_ || found_->store == type.index);
  }

  void try_shape(size_t index, const Shape& shape) {
    const Definition& definition = program_.definitions[index];
    const Type& type = types_[definition.type];
    Renaming renaming;
    if (!type.is(Type::Kind::Function) || !is_store(type.parts[0]) ||
        !renaming.fits(shape.roc, *scope_.source_of(index)))
      return;
    // The one shape that names no field goes through a `get`.
    const std::string field =
        !renaming.field.empty() ? renaming.field : getters_[definition.module + '.' + renaming.names["get"]];
    const std::optional<StoredType> object = object_in(type.parts[0], field);
    if (!object) return;
    types_.refuel();
    if (!types_.unify(definition.type, type_of(shape, type.parts[0], *object))) throw KeepsStore{};
    if (shape.operation == stored::kGet) getters_[definition.module + '.' + definition.name] = field;
    if (!found_) found_ = Accessors{types_[type.parts[0]].index, {}};
    found_->operations[index] = shape.operation;
  }

  std::optional<StoredType> object_in(TypeId store, const std::string& field) {
    for (const Member& member : program_.declaration(store).members) {
      if (member.name != field || member.types.size() != 1) continue;
      const Type& kept = types_[member.types[0]];
      const TypeId objects = kept.is(Type::Kind::Tuple) ? kept.parts[0] : member.types[0];
      if (!types_[objects].is("List")) continue;
      const StoredType object{types_.primitive("Integer"), types_[objects].parts[0]};
      return by_field_.try_emplace(field, object).first->second;
    }
    return std::nullopt;
  }

  TypeId type_of(const Shape& shape, TypeId store, const StoredType& object) {
    std::vector<TypeId> parts = {store};
    for (const Part part : shape.signature) {
      if (part == Element && !types_[object.contents].is("List")) throw KeepsStore{};
      parts.push_back(part == Index      ? object.index
                      : part == Contents ? object.contents
                      : part == Position ? types_.integer()
                      : part == Element  ? types_[object.contents].parts[0]
                                         : types_.tuple({store, object.index}));
    }
    return types_.function(std::move(parts));
  }

  Program& program_;
  Types& types_;
  const Scope& scope_;
  std::optional<Accessors> found_;
  std::map<std::string, StoredType> by_field_;
  /// The field of each `get`, by its qualified name.
  std::map<std::string, std::string> getters_;
};

}  // namespace

std::optional<Accessors> find_accessors(Program& program, const Scope& scope) {
  return Finder(program, scope).run();
}

}  // namespace codex::roc::read
