#pragma once

#include <memory>
#include <vector>

#include "syntax/parsed_file.h"
#include "units/scope.h"

namespace codex::units {

struct ChapterHeader {
  DefId item;
  Name title;
  int64_t page = 0;
  int64_t pages = 0;  ///< 0 without `Page i of n`.
};

struct Cite {
  DefId item;
  Name quire;
  Name chapter;
  std::vector<Name> selected;
};

/// All that a unit needs to know of one file.
struct FileSummary {
  std::vector<ChapterHeader> chapters;
  std::vector<Cite> cites;
  std::vector<Symbol> symbols;
  std::vector<DefId> instances;
  bool has_opening = false;
  bool has_quotes = false;
  /// Of what decides a unit's files: the chapters, the cites and `has_opening`.
  Fingerprint headers = 0;
  /// Of the symbols.
  Fingerprint names = 0;
};

/// Query `file-summary`. `view` tells apart the versions of one file that units make by dropping items.
std::shared_ptr<const FileSummary> summarize(const db::Snapshot& snapshot, const syntax::ParsedFile& file,
                                             Fingerprint view = 0);
inline std::shared_ptr<const FileSummary> summarize(const db::Snapshot& snapshot, FileId file) {
  return summarize(snapshot, *syntax::parse_file(snapshot, file));
}

/// How a cite and a header compare: without any `Quire--` prefix, spaces or case.
std::string chapter_key(Name title);
inline bool is_chapter_named(Name header, Name cited) { return chapter_key(header) == chapter_key(cited); }

/// The symbols that one item declares.
std::vector<Symbol> symbols_of(const syntax::PlacedItem& placed);

/// The node that declares the symbol, or from which it is derived.
syntax::Node declaring_node(const syntax::Item& item, const Symbol& symbol);
/// Of its name there.
Span declaring_span(const syntax::Item& item, const Symbol& symbol);
/// The same as a Site, in or out of any unit.
Site declaration_site(const db::Snapshot& snapshot, const Symbol& symbol);

/// `Integer`, or `List[Integer]` for a compound head.
std::string instance_key(syntax::Node head);

}  // namespace codex::units
