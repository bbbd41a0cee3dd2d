#pragma once

#include <string>
#include <string_view>

#include "lsp/json.h"

namespace codex::lsp {

/// Builds a MarkupContent in which whatever is added stays text.
class Markup {
 public:
  explicit Markup(bool markdown) : markdown_(markdown) {}

  // Each adds a block, unless its text is empty.
  Markup& code(std::string_view language, std::string_view text);
  Markup& prose(std::string_view text);

  Json json() const;

 private:
  void start_block();

  bool markdown_;
  std::string value_;
};

}  // namespace codex::lsp
