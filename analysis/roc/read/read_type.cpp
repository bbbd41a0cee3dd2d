#include <algorithm>

#include "base/format.h"
#include "roc/read/scope.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;
using threading::State;

struct Primitive {
  std::string_view roc;
  size_t arguments;
  /// Empty where the type has no meaning.
  std::string_view codex;
  std::string_view in_kernel = codex;
};

constexpr std::string_view kLinked = "Prelude.Linked";

constexpr Primitive kPrimitives[] = {
    {"I64", 0, "Integer", ""},     {"I32", 0, "", "Integer"},
    {"F64", 0, "Real", ""},        {"F32", 0, "Real approximate", "Real"},
    {"Bool", 0, "Boolean"},        {"CceText", 0, "Text"},
    {"CceChar", 0, "Char"},        {"List", 1, "List"},
    {kLinked, 1, "List"},          {"Vector.Of2", 1, "Vector 2"},
    {"Vector.Of4", 1, "Vector 4"}, {"Vector.Of8", 1, "Vector 8"},
};

void require_count(const Node& node, size_t wanted, size_t given) {
  if (wanted != given)
    reject(node.place, fmt::format("`{}` takes {} type arguments, not {}", node.text, wanted, given));
}

}  // namespace

TypeId Scope::read_type(const Node& node, const std::string& module, Substitution& variables,
                        bool is_signature) {
  Types& types = program_.types;
  const Types::Level level(types);
  if (node.is(Syntax::Name)) {
    const auto [entry, is_new] = variables.try_emplace(node.text);
    if (is_new) entry->second = is_signature ? types.add({Kind::Variable, node.text}) : types.unknown();
    return entry->second;
  }
  if (node.is(Syntax::Wildcard) && !is_signature) return types.unknown();
  if (node.is(Syntax::Record) && node.parts.empty()) return types.primitive("Nothing");
  if (!node.is(Syntax::Tag) && !node.is(Syntax::Tuple) && !node.is(Syntax::Function)) {
    if (node.is(Syntax::Other)) refuse(node.place, node.text + " has no Codex form");
    refuse(node.place, node.is(Syntax::Wildcard)
                           ? "a signature with `_` has no Codex form; write the type"
                           : "a record or union with no name has no Codex form; declare it");
  }
  std::vector<TypeId> parts;
  parts.reserve(node.parts.size());
  for (const Node& part : node.parts) parts.push_back(read_type(part, module, variables, is_signature));
  if (node.is(Syntax::Tag)) return applied_type(node, module, std::move(parts));
  if (node.is(Syntax::Tuple)) return types.tuple(std::move(parts));
  const TypeId function = types.function(std::move(parts));
  if (program_.is_kernel() && types.is_threaded(function))
    program_.given_effects.emplace_back(function, "Device");
  return function;
}

TypeId Scope::applied_type(const Node& node, const std::string& module, std::vector<TypeId> arguments) {
  const NamedType* named = named_type(module, node.text);
  if (named == nullptr) {
    if (const auto builtin = builtin_type(node, arguments)) return *builtin;
    if (node.text.find('.') != std::string::npos && is_own(node.text))
      reject(node.place, fmt::format("the type `{}` is not declared", node.text));
    refuse(node.place, fmt::format("the type `{}` has no Codex form{}", node.text,
                                   program_.is_kernel() ? " in a kernel" : ""));
  }
  const std::vector<Node>& parameters = named->node->parts[0].parts;
  require_count(node, parameters.size(), arguments.size());
  if (named->declaration) {
    return program_.types.add(
        {Kind::Declared, {}, std::move(arguments), static_cast<uint32_t>(*named->declaration)});
  }
  if (std::find(expanding_.begin(), expanding_.end(), named) != expanding_.end()) {
    // Inside a type's braces, Roc may mean the module of that name.
    refuse(node.place, fmt::format("the alias `{}` names itself, which has no Codex form", node.text));
  }
  Substitution variables;
  for (size_t index = 0; index < parameters.size(); ++index)
    variables[parameters[index].text] = arguments[index];
  expanding_.push_back(named);
  const TypeId expanded = read_type(named->node->parts[1], named->module, variables);
  expanding_.pop_back();
  return expanded;
}

std::optional<TypeId> Scope::builtin_type(const Node& node, std::vector<TypeId>& arguments) {
  const std::string state(threading::name_of(program_.state));
  if (program_.state != State::None && node.text == state + '.' + state)
    return program_.types.add({Kind::State, state});
  for (const Primitive& primitive : kPrimitives) {
    const std::string_view name = program_.is_kernel() ? primitive.in_kernel : primitive.codex;
    if (primitive.roc != node.text || name.empty()) continue;
    require_count(node, primitive.arguments, arguments.size());
    return program_.types.add(
        {Kind::Primitive, std::string(name), std::move(arguments), 0, node.text == kLinked});
  }
  return std::nullopt;
}

std::string Scope::describe(TypeId id) const {
  const Types::Level level(program_.types);
  const Type& type = program_.types[id];
  if (type.is(Kind::Unknown)) return "_";
  std::string parts;
  for (size_t index = 0; index < type.parts.size(); ++index) {
    const bool is_result = type.is(Kind::Function) && index + 1 == type.parts.size();
    parts += (is_result ? " -> " : index > 0 ? ", " : "") + describe(type.parts[index]);
  }
  const std::string& name = type.is(Kind::Declared) ? program_.declaration(id).name : type.name;
  return parts.empty() ? name : fmt::format("{}({})", name, parts);
}

}  // namespace codex::roc::read
