#include "roc/rewrite/handled_operations.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "base/format.h"
#include "core/dictionaries.h"
#include "roc/rewrite/marked_calls.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;
using threading::Needs;

constexpr size_t kMaxOperations = 64;

bool is_of_effect(const check::Label& label, Name effect) {
  return label.name == effect || label.name.text().starts_with(effect.text() + '.');
}

/// A record's field can hold no generic function.
bool is_concrete(Type type) {
  return !type.is(TypeKind::Variable) &&
         std::all_of(type->arguments.begin(), type->arguments.end(), is_concrete);
}

/// Without bounds, units or rows, which Roc does not tell apart.
Type erased(Type type) {
  check::TypeData data = *check::representation(type);
  if (data.kind == TypeKind::Integer) return Type::integer();
  data.row = {};
  for (Type& argument : data.arguments) argument = erased(argument);
  return Type::of(data);
}

/// The types at which an operation is performed. If one is itself generic, there is none.
std::vector<Type> instances_of(Type declared, const std::vector<Type>& uses) {
  if (is_concrete(declared)) return {declared};
  const Type general = check::signature_of(declared, 0).result;
  if (uses.empty()) {
    check::Substitution any = check::match(general, general);
    for (auto& variable : any) variable.second = Type::integer();
    return {check::substitute(declared, any)};
  }
  std::vector<Type> instances;
  for (const Type use : uses) {
    const Type instance = check::substitute(declared, check::match(general, erased(use)));
    if (!is_concrete(instance)) return {};
    if (std::find(instances.begin(), instances.end(), instance) == instances.end())
      instances.push_back(instance);
  }
  return instances;
}

}  // namespace

Name handlers_marker() { return Name::of("%handlers"); }

HandledOperations::HandledOperations(const core::Program& program) : program_(program) {
  std::unordered_set<Name> handled;
  std::unordered_map<Name, std::vector<Type>> uses;
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!definition->holds(Kind::Clause) && !definition->holds(Kind::Operation)) continue;
      core::walk(definition->body, [&](const Expr& expr) {
        if (expr.is(Kind::Clause)) handled.insert(expr.name);
        if (expr.is(Kind::Operation)) uses[expr.name].push_back(expr.type);
      });
    }
  }
  for (const check::EffectDeclaration& effect : program.types->effects) {
    for (const auto& [name, type] : effect.operations) {
      if (!handled.contains(name) || count(name) > 0) continue;
      const std::vector<Type> instances = instances_of(type, uses[name]);
      if (all.size() + instances.size() > kMaxOperations) continue;
      for (const Type instance : instances) add(effect, name, instance);
    }
  }
  copy_suffix = "-handled";
  std::string name = "Handlers";
  while (program.type(Name::of(name)) != nullptr) name += "Record";
  record = Type::named(Name::of(name));
  fingerprint = mix(fingerprint, record.index);
}

void HandledOperations::add(const check::EffectDeclaration& effect, Name name, Type type) {
  const size_t earlier = count(name);
  const Name field = earlier == 0 ? name : Name::of(fmt::format("{}-at-type-{}", name, earlier + 1));
  Operation operation{name, field, &effect, type, check::signature_of(type)};
  if (const core::Definition* opening = program_.find(program_.opening)) {
    const auto& labels = opening->type->row.labels;
    operation.reaches_host = std::any_of(labels.begin(), labels.end(), [&](const check::Label& label) {
      return is_of_effect(label, effect.name);
    });
  }
  fingerprint = mix(fingerprint, name.index, type.index, effect.item.index, operation.reaches_host ? 1 : 0);
  all.push_back(std::move(operation));
}

size_t HandledOperations::count(Name name) const { return static_cast<size_t>(std::popcount(bits_of(name))); }

bool HandledOperations::fits(const Operation& operation, Type type) const {
  if (count(operation.name) == 1) return true;
  const Type wanted = erased(check::signature_of(operation.type, 0).result);
  return erased(check::substitute(type, check::match(type, wanted))) == wanted;
}

std::optional<size_t> HandledOperations::index_of(const Expr& performed) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Operation& each) {
    return each.name == performed.name && fits(each, performed.type);
  });
  return found != all.end() ? std::optional<size_t>(found - all.begin()) : std::nullopt;
}

Needs HandledOperations::bits_of(Name name) const {
  Needs bits = 0;
  for (size_t index = 0; index < all.size(); ++index) bits |= all[index].name == name ? Needs{1} << index : 0;
  return bits;
}

threading::NeedRules::Leaf HandledOperations::of_leaf(const Expr& leaf) const {
  return {leaf.is(Kind::Operation) ? bits_of(leaf.name) : 0, core::arity_of(program_, leaf)};
}

Needs HandledOperations::supplied(const Expr& expr, size_t /*part*/) const {
  Needs needs = 0;
  for (size_t at = 1; expr.is(Kind::Handle) && at < expr.parts.size(); ++at)
    needs |= bits_of(expr.parts[at].name);
  return needs;
}

void HandledOperations::mark(check::Row& row, Needs /*needs*/) const { row.add({handlers_marker()}); }

Type HandledOperations::field_type(const Operation& operation) const {
  std::vector<Type> parameters = operation.signature.parameters;
  parameters.push_back(record);
  return Type::function(parameters, operation.signature.result);
}

Type HandledOperations::passing_handlers(Type type) const {
  return with_arrows_changed(type, [&](check::TypeData arrow) {
    const bool is_marked = has_marker(arrow.row, handlers_marker());
    std::erase_if(arrow.row.labels, [&](const check::Label& label) {
      return label.name == handlers_marker() ||
             std::any_of(all.begin(), all.end(), [&](const Operation& each) {
               return !each.reaches_host && is_of_effect(label, each.effect->name);
             });
    });
    const Type result = arrow.arguments.back();
    const Type last = is_marked ? Type::function({record}, result, arrow.row) : result;
    if (arrow.kind == TypeKind::Effectful && (is_marked || arrow.row.empty())) return last;
    return is_marked ? Type::function({arrow.arguments[0]}, last) : Type::of(arrow);
  });
}

DefId HandledOperations::defaults() const { return core::derived_id(home(), Name::of("no-handlers")); }

}  // namespace codex::roc
