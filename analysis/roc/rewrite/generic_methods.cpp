#include "roc/rewrite/generic_methods.h"

#include <algorithm>

#include "core/rewrite.h"
#include "roc/plain_types.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeDeclaration;
using core::Expr;
using core::Kind;

constexpr db::Query kSplitMethods{"split-methods"};

/// A field of the split dictionary.
struct Copy {
  size_t field = 0;
  /// For the method's own variables.
  check::Substitution arguments;

  bool operator==(const Copy&) const = default;
};

class Splitter {
 public:
  explicit Splitter(const core::Program& program) : program_(program) {
    for (const Name dictionary : type_facts(program)->generic_dictionaries()) {
      const TypeDeclaration& declared = *program.type(dictionary);
      std::vector<Copy>& copies = copies_[dictionary];
      for (size_t at = 0; at < declared.fields.size(); ++at) {
        if (!has_own_variable(declared, declared.fields[at].type)) copies.push_back({at});
      }
    }
    for (const auto& file : program.files) {
      for (const core::DefinitionPtr& definition : file->definitions) {
        if (definition->holds(Kind::Field))
          core::walk(definition->body, [&](const Expr& expr) { note(expr); });
      }
    }
  }

  core::Program::Types types() const {
    core::Program::Types types = *program_.types;
    for (TypeDeclaration& declared : types.all) {
      if (!copies_.contains(declared.name)) continue;
      std::vector<check::Member> fields;
      for (const Copy& copy : copies_.at(declared.name)) {
        fields.push_back(member(declared.name, copy));
        declared.fingerprint = mix(declared.fingerprint, fields.back().type.index);
      }
      declared.fields = std::move(fields);
      types.fingerprint = mix(types.fingerprint, declared.fingerprint);
    }
    return types;
  }

  void split(Expr& expr) const {
    const Name dictionary = dictionary_of(expr);
    if (!copies_.contains(dictionary)) return;
    const std::vector<Copy>& copies = copies_.at(dictionary);
    if (expr.is(Kind::Field)) {
      const Copy copy = copy_for(expr);
      expr.name = member(dictionary, copy).name;
      expr.number = std::find(copies.begin(), copies.end(), copy) - copies.begin();
      return;
    }
    std::vector<Expr> values;
    for (const Copy& copy : copies) {
      Expr value = *std::find_if(expr.parts.begin(), expr.parts.end(), [&](const Expr& each) {
        return static_cast<size_t>(each.number) == copy.field;
      });
      core::walk(value, [&](Expr& part) { part.type = check::substitute(part.type, copy.arguments); });
      value.name = member(dictionary, copy).name;
      value.number = static_cast<int64_t>(values.size());
      values.push_back(std::move(value));
    }
    expr.parts = std::move(values);
  }

 private:
  /// The type that a Field reads or a Record builds.
  static Name dictionary_of(const Expr& expr) {
    if (!expr.is(Kind::Field) && !expr.is(Kind::Record)) return {};
    return check::representation((expr.is(Kind::Field) ? expr.parts[0] : expr).type)->name;
  }

  Copy copy_for(const Expr& field) const {
    const TypeDeclaration& declared = *program_.type(dictionary_of(field));
    const auto index = static_cast<size_t>(field.number);
    Copy copy{index, check::match(declared.fields[index].type, field.type)};
    std::erase_if(copy.arguments,
                  [&](const auto& each) { return !has_own_variable(declared, Type::variable(each.first)); });
    for (auto& [variable, type] : copy.arguments) type = unbounded(type);
    return copy;
  }

  void note(const Expr& expr) {
    const auto known = expr.is(Kind::Field) ? copies_.find(dictionary_of(expr)) : copies_.end();
    if (known == copies_.end()) return;
    const Copy copy = copy_for(expr);
    std::vector<Copy>& copies = known->second;
    if (std::any_of(copy.arguments.begin(), copy.arguments.end(),
                    [](const auto& each) { return is_generic(each.second); })) {
      copies_.erase(known);
    } else if (std::find(copies.begin(), copies.end(), copy) == copies.end()) {
      copies.push_back(copy);
    }
  }

  check::Member member(Name dictionary, const Copy& copy) const {
    check::Member field = program_.type(dictionary)->fields[copy.field];
    std::string name = field.name.text();
    for (const auto& [variable, type] : copy.arguments) name += '-' + name_part(type);
    field.name = Name::of(name);
    field.type = check::substitute(field.type, copy.arguments);
    return field;
  }

  const core::Program& program_;
  std::unordered_map<Name, std::vector<Copy>> copies_;
};

}  // namespace

core::Program with_generic_methods_split(const core::Program& program) {
  if (type_facts(program)->generic_dictionaries().empty()) return program;
  const Splitter splitter(program);
  auto types = std::make_shared<const core::Program::Types>(splitter.types());
  core::Program result = core::rewrite_each(
      program, kSplitMethods, types->fingerprint, [&](const core::DefinitionPtr& original) {
        if (original->broken) return original;
        core::Definition definition = *original;
        core::walk(definition.body, [&](Expr& expr) { splitter.split(expr); });
        return core::seal(std::move(definition));
      });
  result.types = std::move(types);
  result.index();
  return result;
}

}  // namespace codex::roc
