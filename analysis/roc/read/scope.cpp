#include "roc/read/scope.h"

#include <algorithm>

#include "base/format.h"

namespace codex::roc::read {
namespace {

std::string qualified(const std::string& module, const std::string& name) {
  return name.find('.') != std::string::npos ? name : module + '.' + name;
}

/// The Prelude is no file of the user's, so whatever goes wrong in it is reported where it is used.
Node placed(Node node, Place place) {
  node.place = place;
  for (Node& part : node.parts) part = placed(std::move(part), place);
  return node;
}

[[noreturn]] void refuse_item(const Node& item) {
  refuse(item.place,
         (item.is(Syntax::Other) ? item.text : "a top-level statement like this") + " has no Codex form");
}

}  // namespace

Scope::Scope(Program& program, const std::vector<ParsedModule>& modules) : program_(program) {
  for (const ParsedModule& module : modules) {
    modules_.insert(module.name);
    for (const Node& item : module.items) {
      if (item.is(Syntax::Declaration)) declare_type(item, module.name);
      if (name_of(item).empty() && !item.is(Syntax::Import)) refuse_item(item);
    }
  }
  for (const auto& [name, named] : types_) {
    if (named.declaration) read_members(named);
  }
  for (const ParsedModule& module : modules) declare_values(module);
}

void Scope::declare_type(const Node& node, const std::string& module) {
  const Node& head = node.parts[0];
  const Node& body = node.parts[1];
  for (size_t index = 2; index < node.parts.size(); ++index) {
    const Node& method = node.parts[index];
    if (method.is(Syntax::Annotation, "is_eq")) continue;
    refuse(method.place, "a type's own method has no Codex form; only the derived `is_eq : _` has");
  }
  NamedType named{&node, module, {}};
  const bool is_compound = body.is(Syntax::Record) || body.is(Syntax::List);
  if (is_compound && (node.text != ":" || !body.parts.empty())) {
    named.declaration = program_.declarations.size();
    Declaration declared{module, head.text, node.place, body.is(Syntax::Record)};
    for (const Node& parameter : head.parts) declared.parameters.push_back(parameter.text);
    program_.declarations.push_back(std::move(declared));
  } else if (node.text != ":") {
    refuse(node.place, "a nominal type that is neither a record nor a union has no Codex form");
  }
  if (!types_.emplace(qualified(module, head.text), named).second) {
    reject(node.place, fmt::format("the type `{}` is declared twice", head.text));
  }
}

void Scope::read_members(const NamedType& named) {
  Declaration& declared = program_.declarations[*named.declaration];
  Substitution variables;
  for (const std::string& name : declared.parameters)
    variables[name] = program_.types.add({Type::Kind::Variable, name});
  const size_t parameters = variables.size();
  for (const Node& node : named.node->parts[1].parts) {
    if (node.is(Syntax::Other)) refuse_item(node);
    if (!declared.is_record && !node.is(Syntax::Tag)) reject(node.place, "expected a tag");
    Member& member = declared.members.emplace_back(Member{node.text, {}});
    for (const Node& held : node.parts) member.types.push_back(read_type(held, named.module, variables));
    if (variables.size() != parameters)
      reject(node.place, "this uses a variable that is no parameter of the type");
    if (!declared.is_record) tags_.emplace(node.text, *named.declaration);
  }
  if (!declared.is_record && declared.members.empty())
    refuse(declared.place, "a union with no tags has no Codex form");
}

void Scope::declare_values(const ParsedModule& module) {
  for (size_t index = 0; index < module.items.size(); ++index) {
    const Node& item = module.items[index];
    const std::string_view name = name_of(item);
    const Node* next = index + 1 < module.items.size() ? &module.items[index + 1] : nullptr;
    const bool is_defined =
        item.is(Syntax::Annotation) && next != nullptr && next->is(Syntax::Let) && name_of(*next) == name;
    if (is_defined) ++index;
    if (name == "main!" && (is_defined || item.is(Syntax::Let))) {
      program_.entry = program_.definitions.size();
      const TypeId type = program_.types.function({program_.types.primitive("Nothing")});
      program_.definitions.push_back({module.name, "main!", item.place, type});
      sources_.push_back(&module.items[index].parts[1]);
    } else if (item.is(Syntax::Let)) {
      refuse(item.place, fmt::format("`{}` has no annotation; write its type on the line above", name));
    } else if (item.is(Syntax::Annotation)) {
      if (!is_defined && !program_.is_excerpt) {
        if (index < module.exposed)
          refuse(item.place, fmt::format("`{}`, which the platform defines, has no Codex form", name));
        reject(item.place, fmt::format("`{}` is annotated but not defined", name));
      }
      declare_value(module.name, item, is_defined ? &next->parts[1] : nullptr);
    }
  }
}

size_t Scope::declare_value(const std::string& module, const Node& annotation, const Node* value) {
  const size_t index = program_.definitions.size();
  if (!values_.emplace(qualified(module, annotation.text), index).second) {
    reject(annotation.place, fmt::format("`{}` is defined twice", annotation.text));
  }
  program_.types.refuel();
  Substitution variables;
  Definition definition{module, annotation.text, annotation.place,
                        read_type(annotation.parts[0], module, variables)};
  for (size_t at = 1; at < annotation.parts.size(); ++at) {
    const Node& constraint = annotation.parts[at];
    if (!constraint.text.ends_with(".is_eq"))
      refuse(constraint.place, "a constraint other than `is_eq` has no Codex form");
    definition.compared.push_back(constraint.text.substr(0, constraint.text.find('.')));
  }
  definition.is_function =
      value != nullptr ? value->is(Syntax::Lambda) : annotation.parts[0].is(Syntax::Function);
  program_.definitions.push_back(std::move(definition));
  sources_.push_back(value);
  return index;
}

std::optional<size_t> Scope::find_value(const std::string& module, const std::string& name, Place use) {
  constexpr std::string_view kPrelude = "Prelude.";
  const std::string full = qualified(module, name);
  if (const auto found = values_.find(full); found != values_.end()) return found->second;
  if (!full.starts_with(kPrelude)) return std::nullopt;
  const ParsedModule& prelude = *runtime_module("Prelude");
  const Node* annotation = prelude.find(Syntax::Annotation, std::string_view(full).substr(kPrelude.size()));
  if (annotation == nullptr) return std::nullopt;
  const Node& value =
      helpers_.emplace_back(placed(prelude.find(Syntax::Let, annotation->text)->parts[1], use));
  return declare_value(prelude.name, placed(*annotation, use), &value);
}

const Scope::NamedType* Scope::named_type(const std::string& module, const std::string& name) const {
  auto found = types_.find(qualified(module, name));
  // Importing a module brings in the type of its name.
  if (found == types_.end()) found = types_.find(qualified(name, name));
  // A module that needs a type of the app joins it, except in an excerpt.
  if (found == types_.end() && program_.is_excerpt) found = types_.find(qualified(program_.root, name));
  return found != types_.end() ? &found->second : nullptr;
}

std::optional<TypeId> Scope::find_type(const std::string& module, const std::string& name, Place place) {
  const NamedType* named = named_type(module, name);
  if (named == nullptr) return std::nullopt;
  std::vector<TypeId> arguments(named->node->parts[0].parts.size());
  std::generate(arguments.begin(), arguments.end(), [&] { return program_.types.unknown(); });
  return applied_type({Syntax::Tag, place, name}, module, std::move(arguments));
}

TypeId Scope::fresh_instance(size_t declaration) {
  const Declaration& declared = program_.declarations[declaration];
  return *find_type(declared.module, declared.name, declared.place);
}

bool Scope::is_own(const std::string& name) const {
  const size_t dot = name.find('.');
  return dot == std::string::npos ? name != "echo!" : modules_.contains(name.substr(0, dot));
}

std::vector<size_t> Scope::sums_with(const std::string& tag) const {
  std::vector<size_t> sums;
  for (auto [at, end] = tags_.equal_range(tag); at != end; ++at) sums.push_back(at->second);
  return sums;
}

}  // namespace codex::roc::read
