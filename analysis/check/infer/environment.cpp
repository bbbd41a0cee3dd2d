#include "check/infer/environment.h"

#include <algorithm>
#include <tuple>

#include "units/unit.h"

namespace codex::check {
namespace {

/// A definition without a signature is inferred from its body, so it cannot depend on its own scheme.
Fingerprint fingerprint_of(const Environment::Value& value, DefId asker) {
  const units::Symbol& symbol = value.symbol;
  return mix(static_cast<uint64_t>(symbol.kind), symbol.item.index, symbol.member,
             symbol.item == asker && symbol.kind == units::Symbol::Kind::Definition
                 ? 0
                 : value.scheme->fingerprint());
}

Fingerprint fingerprint_of(const ClassDeclaration& declared, const Declarations& declarations) {
  Fingerprint digest = mix(declared.item.index, declared.parameter.index);
  for (const Name super : declared.superclasses) digest = mix(digest, super.index);
  for (const Member& method : declared.methods) digest = mix(digest, method.name.index, method.type.index);
  for (const uint32_t index : declared.instances) {
    const InstanceDeclaration& instance = declarations.instances()[index];
    digest = mix(digest, instance.item.index, Scheme{instance.head, instance.constraints}.fingerprint());
  }
  return digest;
}

}  // namespace

void Environment::note(Question question, Name name) {
  if (!reads_.empty() && reads_.back().question == question && reads_.back().name == name) return;
  reads_.push_back({question, name, answer(question, name)});
}

Environment::Value Environment::find_value(Name name) const {
  const units::Symbol symbol = unit_.scope->value(name, item_);
  return {symbol, &declarations_.scheme(symbol)};
}

Site Environment::site_of(Question question, Name name) const {
  const TypeDeclaration* type = declarations_.type(name);
  DefId item = type != nullptr ? type->item : DefId{};
  if (question == Question::ValueSite) item = unit_.scope->value(name, item_).item;
  const syntax::PlacedItem* placed = item ? unit_.find(item) : nullptr;
  if (placed == nullptr || !placed->item->root().name()) return {};
  return Site::in(item, placed->item->root().name_span());
}

const Scheme& Environment::find_own_scheme() const {
  return declarations_.scheme({units::Symbol::Kind::Definition, item_.name(), item_});
}

Fingerprint Environment::answer(Question question, Name name) const {
  switch (question) {
    case Question::Value: return fingerprint_of(find_value(name), item_);
    case Question::Type: {
      const TypeDeclaration* type = declarations_.type(name);
      return type == nullptr ? 0 : mix(type->fingerprint, 1);
    }
    case Question::Effect: {
      const EffectDeclaration* effect = declarations_.effect(name);
      return effect == nullptr ? 0 : effect->item.index;
    }
    case Question::Class: {
      const ClassDeclaration* declared = declarations_.type_class(name);
      return declared == nullptr ? 0 : fingerprint_of(*declared, declarations_);
    }
    case Question::ValueSite:
    case Question::TypeSite: {
      const Site site = site_of(question, name);
      return mix(site.item.index, site.span.begin, site.span.end);
    }
    case Question::OwnScheme: return find_own_scheme().fingerprint();
    case Question::Grounds: {
      Fingerprint digest = 0;
      for (const Label& label : declarations_.grounds(item_.chapter()).labels)
        digest = mix(digest, label.name.index);
      return digest;
    }
    case Question::AllTypes: return declarations_.types_fingerprint();
    case Question::AllNames: return unit_.is_incomplete() ? 0 : unit_.names;
    case Question::Everything: return unit_.interface;
  }
  return 0;
}

Environment::Value Environment::value(Name name) {
  const Value found = find_value(name);
  reads_.push_back({Question::Value, name, fingerprint_of(found, item_)});
  return found;
}

const TypeDeclaration* Environment::type(Name name) {
  note(Question::Type, name);
  return declarations_.type(name);
}

const EffectDeclaration* Environment::effect(Name name) {
  note(Question::Effect, name);
  return declarations_.effect(name);
}

const ClassDeclaration* Environment::type_class(Name name) {
  note(Question::Class, name);
  return declarations_.type_class(name);
}

Site Environment::value_site(Name name) {
  note(Question::ValueSite, name);
  return site_of(Question::ValueSite, name);
}

Site Environment::type_site(Name name) {
  note(Question::TypeSite, name);
  return site_of(Question::TypeSite, name);
}

const Scheme& Environment::own_scheme() {
  note(Question::OwnScheme);
  return find_own_scheme();
}

const Row& Environment::grounds() {
  note(Question::Grounds);
  return declarations_.grounds(item_.chapter());
}

const Declarations& Environment::all_types() {
  note(Question::AllTypes);
  return declarations_;
}

const units::Scope* Environment::all_names() {
  note(Question::AllNames);
  return unit_.is_incomplete() ? nullptr : unit_.scope.get();
}

const units::Unit& Environment::everything() {
  note(Question::Everything);
  return unit_;
}

std::vector<Read> Environment::take_reads() {
  const auto key = [](const Read& read) { return std::tuple(read.question, read.name.index); };
  std::sort(reads_.begin(), reads_.end(), [&](const Read& a, const Read& b) { return key(a) < key(b); });
  const auto end = std::unique(reads_.begin(), reads_.end(),
                               [&](const Read& a, const Read& b) { return key(a) == key(b); });
  return {reads_.begin(), end};
}

}  // namespace codex::check
