#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.h"
#include "support/workspace.h"
#include "units/layout.h"

namespace codex::test {

/// A workspace whose `main.codex` has a `$` for the cursor, and whose `lib` folder is the quire `Lib`.
struct Marked : Workspace {
  explicit Marked(std::string main) : cursor(static_cast<uint32_t>(main.find('$'))) {
    write("quires.tsv", "Lib lib\n");
    write(kMain, main.erase(cursor, 1));
  }

  /// Calls a feature that takes a snapshot, a file and an offset.
  template <class Feature, class... More>
  auto ask(Feature feature, More... more) const {
    return feature(snapshot(), file(), cursor, more...);
  }

  std::string slice(const Location& place) const {
    return std::string(snapshot().text(place.file)->slice(place.span));
  }

  /// `file:line:text`, with lines from 1.
  std::string describe(const Location& place) const {
    return fmt::format("{}:{}:{}", units::stem_of(place.file),
                       snapshot().text(place.file)->line_of(place.span.begin) + 1, slice(place));
  }

  uint32_t cursor;
};

template <class Items, class Describe>
std::string joined(const Items& items, Describe describe) {
  std::string all;
  for (const auto& item : items) all += (all.empty() ? "" : " ") + std::string(describe(item));
  return all;
}

inline void replace_all(Workspace& workspace, std::vector<Location> places, std::string_view text) {
  std::sort(places.begin(), places.end(),
            [](const Location& a, const Location& b) { return a.span.begin > b.span.begin; });
  for (const Location& place : places) workspace.edit(place.span, text, place.file.path());
}

}  // namespace codex::test
