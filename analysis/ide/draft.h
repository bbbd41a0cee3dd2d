#pragma once

#include <memory>

#include "check/body.h"
#include "ide/tree.h"
#include "units/unit.h"

namespace codex::ide {

/// The word that ends at the cursor, and what is before it on its line.
struct Typing {
  Typing(const SourceText& source, uint32_t offset);

  /// Of the whole word, what follows the cursor too.
  Span word;
  std::string_view typed;
  std::string_view line_before;

  bool is_in_prose() const;
  bool is_in_text() const;
};

/// The item being typed, mended until it parses and then checked, with a stand-in name at the cursor.
struct Draft {
  DefId id;
  check::Body body;
  Tree tree;
  /// The node that has the stand-in for its name.
  syntax::Node hole;
};

/// Null where no item is being typed, it is huge, or no mending helps.
std::unique_ptr<Draft> draft_at(const units::Unit& unit, FileId file, const Typing& typing);

}  // namespace codex::ide
