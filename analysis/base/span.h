#pragma once

#include <cstdint>

#include "base/ids.h"

namespace codex {

/// Bytes `[begin, end)` of a SourceText or of one item's text.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  /// A cursor just past the last byte counts as inside.
  bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }
  bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  Span shifted(uint32_t by) const { return {begin + by, end + by}; }
  bool operator==(const Span&) const = default;
};

/// A place in a file's current text.
struct Location {
  FileId file;
  Span span;

  bool operator==(const Location&) const = default;
};

/// A place that a memo may keep: relative to `item`, so moving the item changes nothing. Without an item
/// the span is the file's own. `syntax::locate` turns it into a Location.
struct Site {
  FileId file;
  DefId item;
  Span span;

  static Site in(DefId item, Span span) { return {item.file(), item, span}; }
  static Site at(FileId file, Span span) { return {file, {}, span}; }
  bool operator==(const Site&) const = default;
};

}  // namespace codex
