#include "roc/read/types.h"

#include "base/fuel.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;

uint32_t representative(std::vector<uint32_t>& links, uint32_t id) {
  while (links[id] != id) id = links[id] = links[links[id]];
  return id;
}

bool same_head(const Type& left, const Type& right) {
  return left.kind == right.kind && left.name == right.name && left.parts.size() == right.parts.size() &&
         (!left.is(Kind::Declared) || left.index == right.index);
}

}  // namespace

Types::Types(size_t source_bytes) : most_(100'000 + 4 * source_bytes) {
  unknown();
  primitive("Integer");
}

TypeId Types::add(Type type) {
  if (types_.size() == most_) throw OutOfFuel{};
  links_.push_back(size());
  types_.push_back(std::move(type));
  return links_.back();
}

TypeId Types::primitive(std::string name, std::vector<TypeId> arguments) {
  return add({Kind::Primitive, std::move(name), std::move(arguments)});
}

TypeId Types::function(std::vector<TypeId> parameters_and_result) {
  return add({Kind::Function, {}, std::move(parameters_and_result), new_effect()});
}

EffectId Types::new_effect() {
  effects_.push_back(effect_count());
  return effects_.back();
}

TypeId Types::root(TypeId id) const { return representative(links_, id); }
EffectId Types::effect_root(EffectId id) const { return representative(effects_, id); }

void Types::refuel() {
  throw_if_cancelled();
  steps_ = 0;
}

void Types::spend() const {
  if (++steps_ > kDefinitionFuel) throw OutOfFuel{};
}

Types::Level::Level(const Types& types) : types_(types) {
  constexpr uint32_t kDeepest = 500;
  types.spend();
  if (types.depth_ == kDeepest) throw OutOfFuel{};
  ++types.depth_;
}

bool Types::unify(TypeId left, TypeId right) {
  const Level level(*this);
  left = root(left);
  right = root(right);
  if (left == right) return true;
  if (types_[right].is(Kind::Unknown)) std::swap(left, right);
  const Type& first = types_[left];
  const Type& second = types_[right];
  if (first.is(Kind::Unknown)) {
    if (any(right, [&](const Type& part) { return &part == &first; })) return false;
    links_[left] = right;
    return true;
  }
  if (!same_head(first, second)) return false;
  if (first.is("Integer")) links_[left] = right;
  if (first.is(Kind::Function)) join_effects(left, right);
  for (size_t index = 0; index < first.parts.size(); ++index) {
    if (!unify(first.parts[index], second.parts[index])) return false;
  }
  return true;
}

bool Types::fits(TypeId left, TypeId right) const {
  const Level level(*this);
  const Type& first = (*this)[left];
  const Type& second = (*this)[right];
  if (first.is(Kind::Unknown) || second.is(Kind::Unknown)) return true;
  if (!same_head(first, second)) return false;
  for (size_t index = 0; index < first.parts.size(); ++index) {
    if (!fits(first.parts[index], second.parts[index])) return false;
  }
  return true;
}

TypeId Types::instantiate(TypeId id, Substitution& known) {
  const Level level(*this);
  const Type& type = (*this)[id];
  if (type.is(Kind::Variable)) {
    const auto [entry, is_new] = known.try_emplace(type.name);
    if (is_new) entry->second = unknown();
    return entry->second;
  }
  std::vector<TypeId> parts;
  parts.reserve(type.parts.size());
  for (const TypeId part : type.parts) parts.push_back(instantiate(part, known));
  return parts == type.parts ? id : add({type.kind, type.name, std::move(parts), type.index, type.is_linked});
}

bool Types::takes_state(TypeId id) const {
  const Type& type = (*this)[id];
  return type.is(Kind::Function) && type.parts.size() >= 2 && (*this)[type.parts[0]].is(Kind::State);
}

bool Types::is_threaded(TypeId id) const {
  if (!takes_state(id)) return false;
  const Type& result = (*this)[(*this)[id].parts.back()];
  return result.is(Kind::Tuple) && result.parts.size() == 2 && (*this)[result.parts[0]].is(Kind::State);
}

}  // namespace codex::roc::read
