#include "ide/file_findings.h"

#include "base/format.h"
#include "base/fuel.h"
#include "check/diagnostics.h"
#include "ide/host_modules.h"
#include "roc/emit/rocemit_hints.h"

namespace codex::ide {
namespace {

/// On one `cites` line. The list of the unit's refusals has the rest.
constexpr size_t kMostCitedRefusals = 10;

}  // namespace

std::vector<Finding> checker_findings(const units::Unit& unit, FileId file) {
  std::vector<Finding> findings;
  for (const Diagnostic& diagnostic : check::file_diagnostics(unit, file)) {
    findings.push_back(finding_of(unit.snapshot, diagnostic));
  }
  return findings;
}

void add_refusals(const UnitView& view, bool rocemit_hints, std::vector<Finding>& findings) {
  for (const roc::Refusal& refusal : roc::file_refusals(view.program, view.file)) {
    findings.push_back(finding_of(view.snapshot(), view.program, refusal));
  }
  for (const roc::Refusal& refusal : host_refusals(view, files_beside(view))) {
    if (refusal.site.file == view.file)
      findings.push_back(finding_of(view.snapshot(), view.program, refusal));
  }
  if (!rocemit_hints) return;
  for (const roc::Refusal& hint : roc::rocemit_refusals(view.program, view.file)) {
    findings.push_back(finding_of(view.snapshot(), view.program, hint));
  }
}

void add_cited_refusals(const UnitView& view, std::vector<Finding>& findings) {
  std::unordered_map<DefId, size_t> shown_on;
  for (const auto& cited : view.program.files) {
    throw_if_cancelled();
    if (cited->id == view.file) continue;
    std::optional<Site> cite;
    for (const roc::Refusal& refusal : roc::file_refusals(view.program, cited->id)) {
      if (!refusal.blocks) continue;
      if (!cite) cite = view.unit->cite_leading_to(view.file, cited->id);
      if (!cite || ++shown_on[cite->item] > kMostCitedRefusals) break;
      Finding finding = finding_of(view.snapshot(), view.program, refusal);
      finding.notes.push_back({finding.location, "refused here"});
      finding.location = location_of(view.snapshot(), *cite);
      finding.message = fmt::format("In `{}` of {}: {}", refusal.definition.name(),
                                    chapter_title(refusal.definition), refusal.message);
      findings.push_back(std::move(finding));
    }
  }
}

}  // namespace codex::ide
