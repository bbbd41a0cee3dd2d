#include "roc/type_facts.h"

#include <algorithm>

#include "base/graph.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;

constexpr db::Query kTypeFacts{"roc-type-facts"};

void collect_declared(const core::Program::Types& types, Type type, std::vector<uint32_t>& found) {
  if (type.is(TypeKind::Named)) {
    if (const auto at = types.by_name.find(type->name); at != types.by_name.end())
      found.push_back(at->second);
  }
  for (const Type argument : type->arguments) collect_declared(types, argument, found);
}

/// An instance of one of the `recursive` types, inside `type`, at an argument that is no variable.
Type fixed_instance(const core::Program::Types& types, const std::vector<uint32_t>& recursive, Type type) {
  const auto declared = type.is(TypeKind::Named) ? types.by_name.find(type->name) : types.by_name.end();
  const bool recurs = declared != types.by_name.end() &&
                      std::binary_search(recursive.begin(), recursive.end(), declared->second);
  for (const Type argument : type->arguments) {
    if (recurs && !argument.is(TypeKind::Variable)) return type;
    if (const Type inner = fixed_instance(types, recursive, argument)) return inner;
  }
  return {};
}

}  // namespace

bool is_tuple(Type type) {
  return type.is(TypeKind::Named) && type->arguments.size() >= 2 &&
         type->name == check::tuple_name(type->arguments.size());
}

bool is_function(Type type) { return check::representation(type).is(TypeKind::Function); }

void collect_variables(Type type, std::vector<Name>& variables) {
  if (type.is(TypeKind::Variable)) variables.push_back(type->name);
  if (type.is(TypeKind::Equality) || type.is(TypeKind::Mask)) return;
  for (const Type argument : type->arguments) collect_variables(argument, variables);
}

bool is_generic(Type type) {
  std::vector<Name> variables;
  collect_variables(type, variables);
  return !variables.empty();
}

bool has_own_variable(const check::TypeDeclaration& type, Type member) {
  std::vector<Name> variables;
  collect_variables(member, variables);
  return std::any_of(variables.begin(), variables.end(), [&](Name variable) {
    return std::find(type.parameters.begin(), type.parameters.end(), variable) == type.parameters.end();
  });
}

TypeFacts::TypeFacts(std::shared_ptr<const core::Program::Types> types)
    : types_(std::move(types)), facts_(types_->all.size()) {
  Graph graph(facts_.size());
  for (size_t at = 0; at < graph.size(); ++at) {
    const check::TypeDeclaration& type = types_->all[at];
    for (const Type member : core::all_field_types(type)) collect_declared(*types_, member, graph[at]);
    if (std::any_of(type.fields.begin(), type.fields.end(),
                    [&](const check::Member& field) { return has_own_variable(type, field.type); })) {
      generic_dictionaries_.push_back(type.name);
    }
  }
  for (const std::vector<uint32_t>& component : components(graph)) {
    Facts shared{.recursive = is_cycle(graph, component)};
    Type fixed;
    for (const uint32_t at : component) {
      const check::TypeDeclaration& type = types_->all[at];
      for (const Type member : core::all_field_types(type)) {
        shared.holds_function |= holds_function(member);
        if (shared.recursive && !fixed) fixed = fixed_instance(*types_, component, member);
        if (!shared.unwritable)
          shared.unwritable = has_own_variable(type, member) ? member : unwritable_part(member);
      }
    }
    // Roc's compiler crashes on these.
    if (shared.holds_function && fixed) shared.unwritable = fixed;
    for (const uint32_t at : component) facts_[at] = shared;
  }
}

const TypeFacts::Facts& TypeFacts::facts(Name type) const {
  static const Facts unknown;
  const auto found = types_->by_name.find(type);
  return found != types_->by_name.end() ? facts_[found->second] : unknown;
}

bool TypeFacts::is_nominal(const check::TypeDeclaration& type) const {
  return is_recursive(type.name) || (!type.fields.empty() && type.parameters.empty());
}

bool TypeFacts::holds_function(Type type) const {
  if (type.is(TypeKind::Function) || (type.is(TypeKind::Named) && facts(type->name).holds_function))
    return true;
  return std::any_of(type->arguments.begin(), type->arguments.end(),
                     [&](Type argument) { return holds_function(argument); });
}

Type TypeFacts::unwritable_part(Type type) const {
  if (type.is(TypeKind::Equality)) return {};
  if (type.is(TypeKind::Named) && !is_tuple(type)) {
    if (!types_->by_name.contains(type->name)) return type;
    if (const Type part = facts(type->name).unwritable) return part;
  }
  for (const Type argument : type->arguments) {
    if (const Type part = unwritable_part(argument)) return part;
  }
  return {};
}

std::shared_ptr<const TypeFacts> type_facts(const core::Program& program) {
  return program.memos->get<TypeFacts>(kTypeFacts, program.key, program.types->fingerprint,
                                       [&] { return TypeFacts(program.types); });
}

}  // namespace codex::roc
