#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/source_text.h"
#include "db/snapshot.h"
#include "syntax/ast.h"

namespace codex::syntax {

/// An item at its place in one version of a file.
struct PlacedItem {
  DefId id;
  uint32_t offset = 0;
  std::shared_ptr<const Item> item;
  // Copied from the item, so that a pass over a long file reads one array.
  Fingerprint text = item ? item->fingerprint : 0;
  Fingerprint interface = item ? item->interface : 0;
  bool has_diagnostics = item && !item->diagnostics.empty();

  Span span() const { return {offset, offset + static_cast<uint32_t>(item->text.size())}; }
};

/// Immutable. A file that cannot be read has no items and one diagnostic.
struct ParsedFile {
  FileId file;
  std::shared_ptr<const SourceText> source;
  /// In source order. An item's text has no prose or blank lines before or after it.
  std::vector<PlacedItem> items;
  /// Of the items' ids and interfaces, in order. Editing prose, or a body under a signature, keeps it.
  Fingerprint interface = 0;
  /// Of the items' ids and texts, in order. Editing prose between items keeps it.
  Fingerprint code = 0;
  /// Whether any item has one.
  bool has_diagnostics = false;
  /// The `%%QUOTED-WORKS%%` tail, or empty.
  Span quoted_works;
  /// The items of the works in that tail. `locate` finds them; a unit decides which of them count.
  std::vector<PlacedItem> quoted_items;
  /// Lines between items that go on with prose, but at an item's indent.
  std::vector<Span> indented_prose;
  /// Indexes `items`, then `quoted_items`.
  std::shared_ptr<const std::unordered_map<DefId, uint32_t>> positions =
      std::make_shared<std::unordered_map<DefId, uint32_t>>();

  /// A copy with these items in place of its own.
  ParsedFile with_items(std::vector<PlacedItem> replacement) const;
  /// In constant time.
  const PlacedItem* find(DefId id) const;
  const PlacedItem* item_at(uint32_t offset) const;
  /// The prose just above an item, as plain text.
  std::string prose_above(const PlacedItem& placed) const;
  /// Those of the items, with their sites completed, and those of the lines between items.
  Diagnostics diagnostics() const;
};

/// Query `parse-file`. It parses again only the items whose text is new, each a run of `parse-item`.
std::shared_ptr<const ParsedFile> parse_file(const db::Snapshot& snapshot, FileId file);

/// Parses one item's text, indentation included. There is always a root.
std::shared_ptr<const Item> parse_item(std::string text);

/// Nothing if the site's item no longer exists.
std::optional<Location> locate(const db::Snapshot& snapshot, const Site& site);

}  // namespace codex::syntax
