#include "check/diagnostics.h"

#include <algorithm>
#include <map>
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

/// The type checker's diagnostics and the rules', for one version of a file.
struct FileVerdicts {
  Fingerprint code = 0;
  /// Beside `ParsedFile::items`.
  std::vector<Fingerprint> texts;
  /// By the item's index, only those that report something or rest on another item's text.
  std::map<size_t, std::shared_ptr<const rules::Verdict>> notable;
};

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

/// The items to check again. While the unit's interface stands, the items are the same ones in the same
/// order, and one whose text is unchanged keeps its body.
std::vector<size_t> stale_items(const units::Unit& unit, const Declarations& declared,
                                const syntax::ParsedFile& file, const FileVerdicts* known) {
  std::vector<size_t> stale;
  if (known == nullptr || known->code != file.code) {
    for (size_t index = 0; index < file.items.size(); ++index) {
      const syntax::PlacedItem& placed = file.items[index];
      if ((known == nullptr || known->texts[index] != placed.text) && placed.id.kind() != DefKind::Other)
        stale.push_back(index);
    }
  }
  if (known == nullptr) return stale;
  for (const auto& [index, verdict] : known->notable) {
    if (known->texts[index] == file.items[index].text && !verdict->holds_in(unit, declared))
      stale.push_back(index);
  }
  return stale;
}

std::shared_ptr<const FileVerdicts> verdicts_of(const units::Unit& unit, const syntax::ParsedFile& file) {
  db::Memos& memos = unit.snapshot.memos();
  const uint64_t slot = mix(unit.key, file.file.index);
  const Fingerprint stamp = mix(unit.interface, unit.is_incomplete());
  auto [known, known_stamp] = memos.latest<FileVerdicts>(kFileVerdicts, slot);
  if (known_stamp != stamp) known = nullptr;
  const auto declared = declarations(unit);
  const std::vector<size_t> stale = stale_items(unit, *declared, file, known.get());
  if (known && stale.empty()) return known;

  std::vector<std::shared_ptr<const rules::Verdict>> fresh(stale.size());
  parallel_for(stale.size(),
               [&](size_t at) { fresh[at] = verdict_of(unit, *declared, file.items[stale[at]].id); });
  auto verdicts = std::make_shared<FileVerdicts>(FileVerdicts{.code = file.code});
  verdicts->texts.reserve(file.items.size());
  for (const syntax::PlacedItem& placed : file.items) verdicts->texts.push_back(placed.text);
  if (known) verdicts->notable = known->notable;
  for (size_t at = 0; at < stale.size(); ++at) {
    verdicts->notable.erase(stale[at]);
    if (!fresh[at]->diagnostics.empty() || !fresh[at]->dependencies.empty())
      verdicts->notable[stale[at]] = fresh[at];
  }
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
  for (const auto& [index, verdict] : verdicts->notable) append(all, verdict->diagnostics);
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
