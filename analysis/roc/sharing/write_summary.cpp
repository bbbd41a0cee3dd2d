#include "roc/sharing/write_summary.h"

#include <algorithm>
#include <map>
#include <utility>

namespace codex::roc {

void WriteSummary::set_result(Holdings value) {
  result = std::move(value);
  std::sort(result.begin(), result.end());
  std::map<uint64_t, uint64_t> names;
  for (Holding& holding : result) {
    holding.seen = 0;
    if (holding.root < kFirstMade) continue;
    Fingerprint place = holding.at.size;
    for (const Path::Step step : holding.at.steps) place = mix(place, step);
    holding.root = names.try_emplace(holding.root, place | kFirstMade).first->second;
  }
  tidy(result);
}

void WriteSummary::widen(const WriteSummary& other) {
  for (const Write& write : other.writes) {
    if (std::find(writes.begin(), writes.end(), write) == writes.end()) writes.push_back(write);
  }
  may_write |= other.may_write;
  place(result, Path{}, other.result);
  tidy(result);
}

Fingerprint WriteSummary::fingerprint() const {
  Fingerprint all = mix(writes.size(), may_write ? 1 : 0);
  const auto add = [&](const Path& path) {
    all = mix(all, path.size, path.steps[0], path.steps[1], path.steps[2], path.steps[3]);
  };
  for (const Write& write : writes) {
    all = mix(all, write.parameter, write.member, write.type.index);
    add(write.path);
  }
  for (const Holding& holding : result) {
    all = mix(all, holding.root, static_cast<uint64_t>(holding.extent));
    add(holding.at);
    add(holding.from);
  }
  return all;
}

}  // namespace codex::roc
