#include "ide/finding.h"

#include "base/codes.h"
#include "base/format.h"
#include "roc/emit/emit.h"
#include "syntax/parsed_file.h"
#include "threading/closure.h"

namespace codex::ide {
namespace {

/// Of a longer chain, the notes give the two ends.
constexpr size_t kMostCallsShown = 24;

}  // namespace

Location location_of(const db::Snapshot& snapshot, const Site& site) {
  return syntax::locate(snapshot, site).value_or(Location{site.file, {}});
}

Finding finding_of(const db::Snapshot& snapshot, const Diagnostic& diagnostic) {
  Finding finding{location_of(snapshot, diagnostic.site), severity_of(diagnostic.code),
                  std::string(id_of(diagnostic.code)), diagnostic.message};
  for (const Related& related : diagnostic.related) {
    finding.notes.push_back({location_of(snapshot, related.site), related.message});
  }
  return finding;
}

Finding finding_of(const db::Snapshot& snapshot, const core::Program& program, const roc::Refusal& refusal) {
  Finding finding{location_of(snapshot, refusal.site), refusal.blocks ? Severity::Warning : Severity::Hint,
                  std::string(refusal.code), refusal.message};
  if (!refusal.blocks) return finding;
  const std::vector<threading::Step> chain = threading::closure(program)->chain_from_root(refusal.definition);
  for (size_t at = 0; at < chain.size(); ++at) {
    const threading::Step& step = chain[at];
    std::string message = fmt::format("`{}` calls `{}`", step.from.name(), step.name);
    if (at == kMostCallsShown / 2 && chain.size() > kMostCallsShown) {
      const size_t skipped = chain.size() - kMostCallsShown - 1;
      if (skipped > 0) message += fmt::format(", and {} more calls follow", skipped);
      at += skipped;
    }
    finding.notes.push_back(
        {location_of(snapshot, threading::mention_of(program, step)), std::move(message)});
  }
  return finding;
}

}  // namespace codex::ide
