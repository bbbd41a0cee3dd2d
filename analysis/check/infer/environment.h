#pragma once

#include <cstdint>
#include <vector>

#include "check/declarations.h"

namespace codex::check {

enum class Question : uint8_t {
  Value,
  Type,
  Effect,
  Class,
  /// Where the value or the type of that name is declared.
  ValueSite,
  TypeSite,
  OwnScheme,
  Grounds,
  /// Anything about the unit's types, about its names, or at all.
  AllTypes,
  AllNames,
  Everything,
};

struct Read {
  Question question;
  Name name;
  Fingerprint answer = 0;
};

/// The unit as one item sees it. It notes each question, so that a Body is known to hold wherever they all
/// get the same answers.
class Environment {
 public:
  struct Value {
    units::Symbol symbol;
    const Scheme* scheme = nullptr;
  };

  Environment(const units::Unit& unit, const Declarations& declarations, DefId item)
      : unit_(unit), declarations_(declarations), item_(item) {}

  DefId item() const { return item_; }

  Value value(Name name);
  const TypeDeclaration* type(Name name);
  const EffectDeclaration* effect(Name name);
  const ClassDeclaration* type_class(Name name);
  /// Of a class that was asked for.
  const InstanceDeclaration& instance(uint32_t index) const { return declarations_.instances()[index]; }
  /// The name of the declaring item; without a file if the language declares it.
  Site value_site(Name name);
  Site type_site(Name name);
  const Scheme& own_scheme();
  const Row& grounds();
  const Declarations& all_types();
  /// Null if a cite is unresolved, so that a missing name proves nothing.
  const units::Scope* all_names();
  const units::Unit& everything();

  Fingerprint answer(Question question, Name name) const;
  /// Each once.
  std::vector<Read> take_reads();

 private:
  void note(Question question, Name name = {});
  Value find_value(Name name) const;
  Site site_of(Question question, Name name) const;
  const Scheme& find_own_scheme() const;

  const units::Unit& unit_;
  const Declarations& declarations_;
  DefId item_;
  std::vector<Read> reads_;
};

}  // namespace codex::check
