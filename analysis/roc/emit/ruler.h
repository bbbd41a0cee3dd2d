#pragma once

#include <span>

#include "roc/emit/page.h"

namespace codex::roc {

/// Guesses how wide the Roc of a definition's expressions will be, to choose where lines break.
class Ruler {
 public:
  Ruler(const core::Definition& definition, const Page& page) : definition_(definition), page_(page) {}

  /// Whether it is short enough, and plain enough, for the rest of the page's line.
  bool fits(const core::Expr& expr) const { return room_after(expr, room()) >= 0; }
  /// Whether these arguments can start on this line: all fit, or all but a last one that brings its own
  /// brackets.
  bool keeps_line(std::span<const core::Expr> arguments) const;

 private:
  int room() const;
  /// Negative if it needs lines of its own.
  int room_after(const core::Expr& expr, int room) const;
  size_t own_width(const core::Expr& expr) const;

  const core::Definition& definition_;
  const Page& page_;
};

}  // namespace codex::roc
