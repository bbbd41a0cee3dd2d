#include "check/body.h"

#include <algorithm>

#include "check/checked_body.h"
#include "check/infer/checker.h"
#include "units/unit.h"

namespace codex::check {
namespace {

/// By item, whatever the unit.
constexpr db::Query kCheckBody{"check-body"};
/// By unit and item: the Body that was last found true there.
constexpr db::Query kBodyInUnit{"body-in-unit"};

bool still_holds(const CheckedBody* known, const syntax::PlacedItem& placed, const Environment& environment) {
  if (known == nullptr || known->body.item->fingerprint != placed.item->fingerprint) return false;
  return std::all_of(known->reads.begin(), known->reads.end(), [&](const Read& read) {
    return environment.answer(read.question, read.name) == read.answer;
  });
}

}  // namespace

const Reference* Body::reference(syntax::Node node) const {
  const auto found =
      std::lower_bound(references.begin(), references.end(), node.id(),
                       [](const Reference& reference, syntax::NodeId id) { return reference.node < id; });
  return found != references.end() && found->node == node.id() ? &*found : nullptr;
}

std::shared_ptr<const CheckedBody> shared_body(const units::Unit& unit, const Declarations& declarations,
                                               const syntax::PlacedItem& placed) {
  db::Memos& memos = unit.snapshot.memos();
  Environment environment(unit, declarations, placed.id);
  auto known = memos.latest<CheckedBody>(kCheckBody, placed.id.index).value;
  if (still_holds(known.get(), placed, environment)) return known;

  auto checked = std::make_shared<CheckedBody>();
  checked->body = Checker(environment, placed.item).run();
  checked->reads = environment.take_reads();
  checked->body.fingerprint = mix(placed.item->fingerprint, placed.id.index);
  for (const Read& read : checked->reads)
    checked->body.fingerprint = mix(checked->body.fingerprint, read.answer);
  memos.count_run(kCheckBody);
  memos.put(kCheckBody, placed.id.index, 0, checked);
  return checked;
}

std::shared_ptr<const Body> body(const units::Unit& unit, DefId id) {
  db::Memos& memos = unit.snapshot.memos();
  const syntax::PlacedItem& placed = *unit.find(id);
  const uint64_t slot = mix(unit.key, id.index);
  const Fingerprint stamp = mix(placed.item->fingerprint, unit.interface);
  auto [checked, known_stamp] = memos.latest<CheckedBody>(kBodyInUnit, slot);
  if (!checked || known_stamp != stamp) {
    const auto declared = declarations(unit);
    if (!still_holds(checked.get(), placed, Environment(unit, *declared, id))) {
      checked = shared_body(unit, *declared, placed);
    }
    memos.put(kBodyInUnit, slot, stamp, checked);
  }
  return {checked, &checked->body};
}

Body check_draft(const units::Unit& unit, DefId id, std::shared_ptr<const syntax::Item> draft) {
  const auto declared = declarations(unit);
  Environment environment(unit, *declared, id);
  return Checker(environment, std::move(draft)).run();
}

}  // namespace codex::check
