#include "ide/round_trip_text.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "roc/emit/names.h"
#include "roc/emit/pipeline.h"
#include "roc/read/read_back.h"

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
  Lazy,
  Sharing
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
    "`lazy` comes back as a function.",
    "Alone, a definition keeps the store that its shared writes need; the whole unit comes back without one.",
};

void note_type(Type type, std::set<Loss>& losses) {
  const check::TypeData plain;
  if (type.is(TypeKind::Integer) && (type->low != plain.low || type->high != plain.high)) {
    losses.insert(Loss::Bounds);
  } else if (type->mode != check::Mode::Plain) {
    losses.insert(Loss::Mode);
  }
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
  core::walk(definition.body, [&](const core::Expr& expr) {
    if (!expr.is(core::Kind::Record) && !expr.is(core::Kind::FieldStore)) return;
    for (const Type field : view.program.field_types(check::representation(expr.type)))
      note_type(field, losses);
  });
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

roc::KnownEffects effects_of_callees(const UnitView& view, const core::Definition& definition) {
  // An effect that is handled is none in Roc, nor in what comes back.
  const core::Program passed = roc::with_control_passed(view.program, false);
  const auto names = roc::names(view.program);
  roc::KnownEffects effects;
  for (const core::Mention& mention : definition.mentions) {
    const core::Definition* callee = passed.find(mention.definition);
    if (callee == nullptr) continue;
    std::vector<std::string>& labels =
        effects[fmt::format("{}.{}", names->module_of(callee->id), names->of_definition(callee->id))];
    for (const check::Label& label : check::signature_of(callee->type, callee->arity).row.labels)
      labels.push_back(label.name.text());
  }
  return effects;
}

bool has_store(const UnitView& view, const std::vector<roc::Module>& excerpt) {
  // A type of the user's own may have that name.
  return view.program.type(Name::of("Store")) == nullptr &&
         std::any_of(excerpt.begin(), excerpt.end(),
                     [](const roc::Module& module) { return module.file_name == "Store.roc"; });
}

}  // namespace

RoundTripText round_trip_text(const UnitView& view, const core::Definition& definition) {
  const std::vector<roc::Module> excerpt = roc::emit_excerpt(view.program, definition.id);
  if (excerpt.empty()) return {{}, {fmt::format("`{}` has no Roc to read back.", definition.name())}};
  roc::ReadBack back = roc::read_excerpt(excerpt, effects_of_callees(view, definition));
  if (back.fault)
    return {{}, {fmt::format("`{}` does not come back: {}.", definition.name(), back.fault->message)}};

  RoundTripText trip{std::move(back.codex), {}};
  std::set<Loss> losses = losses_of(view, definition);
  if (has_store(view, excerpt)) losses.insert(Loss::Sharing);
  for (const Loss loss : losses) trip.remarks.emplace_back(kLosses[static_cast<size_t>(loss)]);
  return trip;
}

}  // namespace codex::ide
