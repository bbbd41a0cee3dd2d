#pragma once

#include <string>
#include <vector>

#include "units/unit.h"

namespace codex::units {

/// The values and types that the unit uses and lacks, each once. It needs no checking,
/// so a name that is a local anywhere in an item counts as one in all of it. Query `missing-names`.
std::vector<Name> missing_names(const Unit& unit);

/// A chapter outside the unit.
struct Supplier {
  FileId file;
  Name chapter;
  /// The quire to cite it by; empty if it is in none.
  std::string quire;
  /// Those of its symbols that were asked for.
  std::vector<Symbol> symbols;
};

/// The fewest and nearest chapters that declare those of the names that any does.
std::vector<Supplier> suppliers_of(const Unit& unit, FileId file, const std::vector<Name>& names);

/// The nearest citable chapters that declare names starting with `prefix`.
std::vector<Supplier> suppliers_by_prefix(const Unit& unit, FileId file, std::string_view prefix,
                                          size_t limit);

/// Adds `cites WHAT` to the chapter that holds `item`, after its last cite.
Edit add_cite(const syntax::ParsedFile& file, DefId item, std::string_view what);

/// Makes the checker's "undefined" errors for one file into one for each chapter that would supply the names,
/// with a fix that cites it. While the unit is incomplete they prove nothing, and are dropped.
void explain_missing_names(const Unit& unit, FileId file, Diagnostics& diagnostics);

}  // namespace codex::units
