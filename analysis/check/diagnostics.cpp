#include "check/diagnostics.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "base/codes.h"
#include "base/threads.h"
#include "check/body.h"
#include "check/rules/rules.h"
#include "units/missing_names.h"

namespace codex::check {
namespace {

constexpr db::Query kItemVerdict{"item-verdict"};
constexpr db::Query kFileVerdicts{"file-verdicts"};

/// The type checker's diagnostics and the rules', for one version of an item.
struct ItemVerdict {
  DefId id;
  Fingerprint text = 0;
  std::shared_ptr<const rules::Verdict> verdict;
};

/// Beside `ParsedFile::items`.
using FileVerdicts = std::vector<ItemVerdict>;

std::shared_ptr<const rules::Verdict> verdict_of(const units::Unit& unit, const Declarations& declared,
                                                 DefId id) {
  db::Memos& memos = unit.snapshot.memos();
  const auto checked = body(unit, id);
  const auto known = memos.latest<rules::Verdict>(kItemVerdict, id.index);
  if (known.value && known.stamp == checked->fingerprint && known.value->holds_in(unit, declared))
    return known.value;

  auto verdict = std::make_shared<rules::Verdict>(rules::apply_rules(unit, declared, id, *checked));
  verdict->diagnostics.insert(verdict->diagnostics.begin(), checked->diagnostics.begin(),
                              checked->diagnostics.end());
  memos.count_run(kItemVerdict);
  memos.put(kItemVerdict, id.index, checked->fingerprint, verdict);
  return verdict;
}

/// While the unit's interface stands, an item whose text is unchanged keeps its body, so the last verdicts
/// are patched without asking for the bodies again.
std::shared_ptr<const FileVerdicts> verdicts_of(const units::Unit& unit, const syntax::ParsedFile& file) {
  db::Memos& memos = unit.snapshot.memos();
  const uint64_t slot = mix(unit.key, file.file.index);
  const Fingerprint stamp = mix(unit.interface, unit.is_incomplete());
  const auto known = memos.latest<FileVerdicts>(kFileVerdicts, slot);
  const bool patches = known.value && known.stamp == stamp && known.value->size() == file.items.size();
  const auto declared = declarations(unit);

  std::vector<size_t> stale;
  for (size_t index = 0; index < file.items.size(); ++index) {
    const syntax::PlacedItem& placed = file.items[index];
    if (placed.id.kind() == DefKind::Other) continue;
    const ItemVerdict* old = patches ? &(*known.value)[index] : nullptr;
    if (old == nullptr || old->id != placed.id || old->text != placed.item->fingerprint ||
        !old->verdict->holds_in(unit, *declared)) {
      stale.push_back(index);
    }
  }
  if (patches && stale.empty()) return known.value;

  auto verdicts = std::make_shared<FileVerdicts>(patches ? *known.value : FileVerdicts(file.items.size()));
  parallel_for(stale.size(), [&](size_t next) {
    const syntax::PlacedItem& placed = file.items[stale[next]];
    (*verdicts)[stale[next]] = {placed.id, placed.item->fingerprint, verdict_of(unit, *declared, placed.id)};
  });
  memos.count_run(kFileVerdicts);
  memos.put(kFileVerdicts, slot, stamp, verdicts);
  return verdicts;
}

void sort_by_position(Diagnostics& diagnostics, const syntax::ParsedFile& file) {
  const auto offset = [&](const Diagnostic& found) {
    const syntax::PlacedItem* placed = found.site.item ? file.find(found.site.item) : nullptr;
    return (placed != nullptr ? placed->offset : 0) + found.site.span.begin;
  };
  std::stable_sort(diagnostics.begin(), diagnostics.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) { return offset(a) < offset(b); });
}

void mark_error_cap(Diagnostics& diagnostics) {
  constexpr int kCobblestoneCap = 20;
  int errors = 0;
  const auto past = std::find_if(diagnostics.begin(), diagnostics.end(), [&](const Diagnostic& found) {
    return severity_of(found.code) == Severity::Error && ++errors > kCobblestoneCap;
  });
  if (past == diagnostics.end()) return;
  diagnostics.insert(past, {Code::TooManyErrors, past->site, "Cobblestone would stop here, after 20 errors"});
}

void append(Diagnostics& all, const Diagnostics& more) { all.insert(all.end(), more.begin(), more.end()); }

}  // namespace

Diagnostics file_diagnostics(const units::Unit& unit, FileId file) {
  const syntax::ParsedFile* parsed = unit.file(file);
  if (parsed == nullptr) return {};
  Diagnostics all = parsed->diagnostics();
  append(all, unit.diagnostics(file));
  const auto verdicts = verdicts_of(unit, *parsed);
  for (const ItemVerdict& item : *verdicts) {
    if (item.verdict) append(all, item.verdict->diagnostics);
  }
  sort_by_position(all, *parsed);
  units::explain_missing_names(unit, file, all);
  mark_error_cap(all);
  return all;
}

Diagnostics unit_diagnostics(const units::Unit& unit) {
  Diagnostics all;
  for (const auto& file : unit.files) append(all, file_diagnostics(unit, file->file));
  return all;
}

}  // namespace codex::check
