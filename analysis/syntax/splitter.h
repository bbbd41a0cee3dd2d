#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace codex::syntax {

/// The line after which a file holds the works that it quotes.
constexpr std::string_view kQuotedWorks = "%%QUOTED-WORKS%%";

/// Finds a file's top-level items from its lines, without parsing them. Where an item ends depends only on
/// its own lines and those up to the next item's first, so a split may start at any item.
class Splitter {
 public:
  Splitter(std::string_view text, uint32_t from) : text_(text), at_(from) {}

  /// From the start of the item's first line to the end of its last token.
  std::optional<Span> next();

  /// The lines passed so far that go on with prose, but at an item's indent.
  const std::vector<Span>& indented_prose() const { return indented_prose_; }
  /// Known once `next` has run out.
  Span quoted_works() const { return quoted_works_; }

 private:
  std::string_view text_;
  uint32_t at_;
  std::vector<Span> indented_prose_;
  Span quoted_works_;
};

}  // namespace codex::syntax
