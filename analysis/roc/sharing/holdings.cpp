#include "roc/sharing/holdings.h"

#include <algorithm>
#include <iterator>

namespace codex::roc {
namespace {

constexpr ptrdiff_t kMostPerMember = 16;

Path one_step(Path::Step step) { return {{step}, 1}; }

void add_step(const Holding& holding, Path::Step step, Holdings& part) {
  Holding inner = holding;
  if (holding.at.size > 0) {
    if (holding.at.steps[0] != step) return;
    inner.at = holding.at.after(1);
  } else if (holding.extent == Extent::Object) {
    return;
  } else if (holding.extent != Extent::Tree || !inner.from.append(one_step(step))) {
    inner.extent = Extent::Blurred;
  }
  part.push_back(inner);
}

bool covers(const Holding& wide, const Holding& narrow) {
  if (wide.is_exact() || wide.root != narrow.root || wide.seen > narrow.seen) return false;
  const bool is_inside = narrow.at.size > wide.at.size || narrow.extent == Extent::Inside;
  return narrow.at.starts_with(wide.at) && narrow.from.starts_with(wide.from) &&
         (wide.extent == Extent::Blurred || is_inside);
}

void drop_repeats(Holdings& value) {
  std::sort(value.begin(), value.end());
  value.erase(std::unique(value.begin(), value.end()), value.end());
  Holdings wide;
  std::copy_if(value.begin(), value.end(), std::back_inserter(wide),
               [](const Holding& each) { return !each.is_exact(); });
  std::erase_if(value, [&](const Holding& each) {
    return std::any_of(wide.begin(), wide.end(),
                       [&](const Holding& other) { return covers(other, each) && other != each; });
  });
}

/// Whether it blurred anything.
bool blur_crowded(Holdings& value, uint8_t depth) {
  bool changed = false;
  for (auto first = value.begin(); first != value.end();) {
    const Path member = first->at.first(1);
    const auto last =
        std::find_if(first, value.end(), [&](const Holding& each) { return each.at.first(1) != member; });
    for (auto each = first; last - first > kMostPerMember && each != last; ++each) {
      const uint8_t kept = std::max<uint8_t>(depth, 1);
      if (each->at.size <= kept && each->is_exact()) continue;
      if (each->at.size > kept) each->extent = Extent::Inside;
      each->at = each->at.first(kept);
      each->from = each->from.first(depth);
      changed = true;
    }
    first = last;
  }
  return changed;
}

}  // namespace

bool Path::starts_with(const Path& prefix) const {
  return prefix.size <= size && first(prefix.size) == prefix;
}

Path Path::first(uint8_t count) const {
  Path part{.size = std::min(count, size)};
  std::copy_n(steps.begin(), part.size, part.steps.begin());
  return part;
}

Path Path::after(uint8_t count) const {
  Path part{.size = static_cast<uint8_t>(size - count)};
  std::copy_n(steps.begin() + count, part.size, part.steps.begin());
  return part;
}

bool Path::append(const Path& more) {
  uint8_t taken = 0;
  while (taken < more.size && size < kLongest) steps[size++] = more.steps[taken++];
  return taken == more.size;
}

Holdings part_of(const Holdings& whole, Path::Step step) {
  Holdings part;
  for (const Holding& holding : whole) add_step(holding, step, part);
  return part;
}

Holdings part_of(const Holdings& whole, const Path& path) {
  return path.size == 0 ? whole : part_of(part_of(whole, path.steps[0]), path.after(1));
}

void place(Holdings& whole, const Path& path, const Holdings& part) {
  for (Holding holding : part) {
    Path at = path;
    if (!at.append(holding.at)) holding.extent = Extent::Inside;
    holding.at = at;
    whole.push_back(holding);
  }
}

void place(Holdings& whole, Path::Step step, const Holdings& part) { place(whole, one_step(step), part); }

Holdings blurred(Holdings value) {
  for (Holding& holding : value) {
    holding.at = {};
    holding.extent = Extent::Blurred;
  }
  drop_repeats(value);
  return value;
}

void tidy(Holdings& value) {
  drop_repeats(value);
  for (const uint8_t depth : {uint8_t{2}, uint8_t{1}, uint8_t{0}}) {
    if (blur_crowded(value, depth)) drop_repeats(value);
  }
}

}  // namespace codex::roc
