#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace codex::roc::read {

using TypeId = uint32_t;
/// Stands for the effects of calling a function. Unifying two function types joins theirs.
using EffectId = uint32_t;

struct Type {
  enum class Kind : uint8_t {
    Unknown,
    Variable,   ///< `name`: of a signature or a declaration.
    Primitive,  ///< `name` as Codex spells it, such as `Text`, `List` or `Vector 4`.  argument...
    Declared,   ///< `index` into the program's declarations.  argument...
    State,      ///< `name`
    Tuple,      ///< element...
    Function,   ///< `index` is its EffectId.  parameter..., result
  };

  Kind kind = Kind::Unknown;
  std::string name = {};
  std::vector<TypeId> parts = {};
  uint32_t index = 0;
  /// A List that is written LinkedList. The two unify in both languages.
  bool is_linked = false;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is(std::string_view primitive) const { return kind == Kind::Primitive && name == primitive; }
  bool is_vector() const { return kind == Kind::Primitive && name.starts_with("Vector "); }
};

using Substitution = std::map<std::string, TypeId>;

/// Every type of one reading. A reference to a Type stays valid.
class Types {
 public:
  /// Making far more types than Roc of that size needs throws OutOfFuel.
  explicit Types(size_t source_bytes);

  TypeId add(Type type);
  TypeId unknown() { return add({}); }
  TypeId primitive(std::string name, std::vector<TypeId> arguments = {});
  /// Of literals and arithmetic. Integers that unify become one type, so any other Integer is never computed
  /// with.
  TypeId integer() const { return kInteger; }
  TypeId tuple(std::vector<TypeId> elements) { return add({Type::Kind::Tuple, {}, std::move(elements)}); }
  TypeId function(std::vector<TypeId> parameters_and_result);

  /// What is known of it by now.
  const Type& operator[](TypeId id) const { return types_[root(id)]; }
  Type& operator[](TypeId id) { return types_[root(id)]; }
  TypeId size() const { return static_cast<TypeId>(types_.size()); }

  EffectId effect_of(TypeId function) const { return effect_root((*this)[function].index); }
  EffectId effect_count() const { return static_cast<EffectId>(effects_.size()); }

  /// Of two function types.
  void join_effects(TypeId one, TypeId other) { effects_[effect_of(one)] = effect_of(other); }

  bool unify(TypeId left, TypeId right);
  /// From now on, `id` and all that it was unified with are `other`.
  void replace(TypeId id, TypeId other) { links_[root(id)] = root(other); }
  /// Whether `unify` could succeed. It changes nothing.
  bool fits(TypeId left, TypeId right) const;
  /// A variable that `known` lacks is added to it as a new unknown.
  TypeId instantiate(TypeId id, Substitution& known);

  /// Whether it is a function that takes a state first.
  bool takes_state(TypeId id) const;
  /// Whether it also gives it back beside its answer.
  bool is_threaded(TypeId id) const;

  /// Whether `test` holds of it or of a part, at any depth.
  template <class Test>
  bool any(TypeId id, const Test& test) const {
    const Level level(*this);
    if (test((*this)[id])) return true;
    for (const TypeId part : (*this)[id].parts) {
      if (any(part, test)) return true;
    }
    return false;
  }

  /// One step into a type, while it lives. Too many at once throw OutOfFuel too.
  class Level {
   public:
    explicit Level(const Types& types);
    ~Level() { --types_.depth_; }

   private:
    const Types& types_;
  };

  /// Starts the budget of steps anew. Running out throws OutOfFuel.
  void refuel();
  void spend() const;

 private:
  static constexpr TypeId kInteger = 1;

  EffectId new_effect();
  TypeId root(TypeId id) const;
  EffectId effect_root(EffectId id) const;

  size_t most_;
  std::deque<Type> types_;
  mutable std::vector<TypeId> links_;
  mutable std::vector<EffectId> effects_;
  mutable uint64_t steps_ = 0;
  mutable uint32_t depth_ = 0;
};

}  // namespace codex::roc::read
