#include "roc/sharing/write_log.h"

#include <algorithm>

namespace codex::roc {

bool may_include(const Holding& holding, const Holding& object) {
  if (holding.root != object.root) return false;
  if (!object.is_exact() && holding.from.starts_with(object.from)) return true;
  return holding.extent == Extent::Object ? holding.from == object.from
                                          : object.from.starts_with(holding.from);
}

void WriteLog::add(const Holding& object, Path::Step member, check::Type type, Span span) {
  entries_.push_back({object, member, type, span, ++now_});
}

void WriteLog::read(const Holdings& value, check::Type type, Path::Step member) {
  for (const Entry& entry : entries_) {
    if (entry.member != member && entry.member != kWhole && member != kWhole) continue;
    for (Holding holding : value) {
      fuel_.spend();
      if (holding.at.size > 0 || holding.extent == Extent::Inside || holding.seen >= entry.time) continue;
      if (holding.is_exact()) holding.extent = Extent::Object;
      if (may_include(holding, entry.object) && may_equal(erased(type), entry.type)) {
        share(entry.type, entry.span, SharedWrite::Reason::ReadAgain);
      }
    }
  }
}

void WriteLog::read_all(const Holdings& value, check::Type type) {
  for (const Entry& entry : entries_) {
    const bool is_stale = std::any_of(value.begin(), value.end(), [&](const Holding& holding) {
      fuel_.spend();
      return holding.seen < entry.time && may_include(holding, entry.object);
    });
    if (is_stale && types_.can_hold(type, entry.type))
      share(entry.type, entry.span, SharedWrite::Reason::ReadAgain);
  }
}

void WriteLog::refresh(Holdings& value) const {
  for (Holding& holding : value) holding.seen = now_;
}

void WriteLog::share(check::Type type, Span span, SharedWrite::Reason reason) {
  if (std::none_of(shared_.begin(), shared_.end(),
                   [&](const SharedWrite& known) { return known.type == type; })) {
    shared_.push_back({type, span, reason});
  }
}

void WriteLog::move_since(size_t size, std::vector<Entry>& aside) {
  aside.insert(aside.end(), entries_.begin() + static_cast<ptrdiff_t>(size), entries_.end());
  entries_.resize(size);
}

void WriteLog::restore(const std::vector<Entry>& aside) {
  entries_.insert(entries_.end(), aside.begin(), aside.end());
}

}  // namespace codex::roc
