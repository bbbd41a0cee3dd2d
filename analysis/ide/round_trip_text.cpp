#include "ide/round_trip_text.h"

#include <set>

#include "base/format.h"
#include "ide/round_trip.h"

namespace codex::ide {
namespace {

using check::Type;
using check::TypeKind;
using syntax::Kind;

/// In the order in which they are told.
enum class Loss : uint8_t {
  Bounds,
  Mode,
  Unit,
  Linearity,
  Length,
  Proof,
  Scope,
  Class,
  Cost,
  Handler,
  Attempt,
  Lazy
};

constexpr std::string_view kLosses[] = {
    "Bounds are lost: a bounded Integer comes back plain, and a store into a bounded field as a call.",
    "Arithmetic modes leave the types, and come back as calls around each operation.",
    "Units are lost: a value comes back as its base type.",
    "Linearity and `mutable` are lost.",
    "Lengths are lost: a SizedVec comes back as a List.",
    "Proofs are lost: one comes back as Nothing.",
    "The scopes of effects are lost.",
    "Classes are lost: a dictionary comes back as a record and a parameter.",
    "`punctual` and cost bounds are lost.",
    "Handlers are lost: a clause comes back as a function that is passed along.",
    "`trying` and timeouts are lost: they come back as plain calls and results.",
    "`lazy` comes back as a function, which runs at each use.",
};

void note_type(Type type, std::set<Loss>& losses) {
  const check::TypeData plain;
  if (type.is(TypeKind::Integer) && (type->low != plain.low || type->high != plain.high))
    losses.insert(Loss::Bounds);
  if (type->mode != check::Mode::Plain) losses.insert(Loss::Mode);
  if (type.is(TypeKind::Unit)) losses.insert(Loss::Unit);
  if (type.is(TypeKind::SizedVec)) losses.insert(Loss::Length);
  if (type.is(TypeKind::Proof) || type.is(TypeKind::Equality)) losses.insert(Loss::Proof);
  for (const check::Label& label : type->row.labels) {
    if (label.scope) losses.insert(Loss::Scope);
  }
  for (const Type argument : type->arguments) note_type(argument, losses);
}

std::set<Loss> losses_of(const UnitView& view, const core::Definition& definition) {
  std::set<Loss> losses;
  note_type(definition.type, losses);
  for (const syntax::NodeData& node : view.unit->find(definition.item)->item->nodes) {
    switch (node.kind) {
      case Kind::Linear: losses.insert(Loss::Linearity); break;
      case Kind::Instance: losses.insert(Loss::Class); break;
      case Kind::Constraint:
        if (!node.name.is("Eq")) losses.insert(Loss::Class);
        break;
      case Kind::Punctual:
      case Kind::CostBound: losses.insert(Loss::Cost); break;
      case Kind::Handle: losses.insert(Loss::Handler); break;
      case Kind::Try:
      case Kind::Timeout: losses.insert(Loss::Attempt); break;
      case Kind::Lazy: losses.insert(Loss::Lazy); break;
      default: break;
    }
  }
  return losses;
}

}  // namespace

RoundTripText round_trip_text(const UnitView& view, const core::Definition& definition) {
  roc::ReadBack back = read_definition_back(view, definition);
  if (back.fault)
    return {{}, {fmt::format("`{}` does not come back: {}.", definition.name(), back.fault->message)}};
  if (back.codex.empty()) return {{}, {fmt::format("`{}` has no Roc to read back.", definition.name())}};
  RoundTripText trip{std::move(back.codex), {}};
  for (const Loss loss : losses_of(view, definition))
    trip.remarks.emplace_back(kLosses[static_cast<size_t>(loss)]);
  return trip;
}

}  // namespace codex::ide
