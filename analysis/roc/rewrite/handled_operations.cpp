#include "roc/rewrite/handled_operations.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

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

/// A record's field can hold no generic function, and needs are not followed through an operation.
bool is_plain_data(Type type) {
  return !type.is(TypeKind::Variable) && !type.is(TypeKind::Function) &&
         std::all_of(type->arguments.begin(), type->arguments.end(), is_plain_data);
}

bool is_plain(const check::Signature& signature) {
  return is_plain_data(signature.result) &&
         std::all_of(signature.parameters.begin(), signature.parameters.end(), is_plain_data);
}

/// Without bounds, units or rows, which Roc does not tell apart.
Type erased(Type type) {
  check::TypeData data = *check::representation(type);
  if (data.kind == TypeKind::Integer) return Type::integer();
  data.row = {};
  for (Type& argument : data.arguments) argument = erased(argument);
  return Type::of(data);
}

/// The one type at which a generic operation is performed; if there are several, `declared`.
Type only_use(Type declared, const std::vector<Type>& uses) {
  const Type general = check::signature_of(declared, 0).result;
  if (uses.empty()) {
    check::Substitution any = check::match(general, general);
    for (auto& variable : any) variable.second = Type::integer();
    return check::substitute(declared, any);
  }
  const bool agree =
      std::all_of(uses.begin(), uses.end(), [&](Type use) { return erased(use) == erased(uses[0]); });
  return agree ? check::substitute(declared, check::match(general, erased(uses[0]))) : declared;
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
      if (handled.contains(name))
        add(effect, name, is_plain(check::signature_of(type)) ? type : only_use(type, uses[name]));
    }
  }
  copy_suffix = "-handled";
  std::string name = "Handlers";
  while (program.type(Name::of(name)) != nullptr) name += "Record";
  record = Type::named(Name::of(name));
  fingerprint = mix(fingerprint, record.index);
}

void HandledOperations::add(const check::EffectDeclaration& effect, Name name, Type type) {
  Operation operation{name, &effect, type, check::signature_of(type)};
  if (all.size() == kMaxOperations || index_of(name) || !is_plain(operation.signature)) return;
  if (const core::Definition* opening = program_.find(program_.opening)) {
    const auto& labels = opening->type->row.labels;
    operation.reaches_host = std::any_of(labels.begin(), labels.end(), [&](const check::Label& label) {
      return is_of_effect(label, effect.name);
    });
  }
  fingerprint = mix(fingerprint, name.index, type.index, effect.item.index, operation.reaches_host ? 1 : 0);
  all.push_back(std::move(operation));
}

std::optional<size_t> HandledOperations::index_of(Name name) const {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Operation& each) { return each.name == name; });
  return found != all.end() ? std::optional<size_t>(found - all.begin()) : std::nullopt;
}

Needs HandledOperations::bit_of(Name name) const {
  const std::optional<size_t> index = index_of(name);
  return index ? Needs{1} << *index : 0;
}

threading::NeedRules::Leaf HandledOperations::of_leaf(const Expr& leaf) const {
  return {leaf.is(Kind::Operation) ? bit_of(leaf.name) : 0, core::arity_of(program_, leaf)};
}

Needs HandledOperations::supplied(const Expr& expr, size_t /*part*/) const {
  Needs needs = 0;
  for (size_t at = 1; expr.is(Kind::Handle) && at < expr.parts.size(); ++at)
    needs |= bit_of(expr.parts[at].name);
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
