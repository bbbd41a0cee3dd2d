#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "roc/read/syntax.h"

namespace codex::roc::read {

/// A file's statements, without the `Name :: [].{ }` around them.
struct ParsedModule {
  std::string name;
  std::vector<Node> items;
  /// Where the items start that were written outside the braces.
  size_t exposed = 0;

  /// It has a header, a `main!` or the type of its own name, as Roc asks of each file.
  bool is_whole = false;

  const Node* find(Syntax kind, std::string_view item_name) const;
};

ParsedModule parse_file(std::string name, std::string_view text, uint32_t file);

/// What an annotation, definition or declaration names; empty for any other statement.
std::string_view name_of(const Node& item);

/// One of the embedded modules, or null.
const ParsedModule* runtime_module(std::string_view name);

/// Whether the text is that embedded module or an earlier release of it, however it is laid out or commented.
bool is_runtime_text(std::string_view name, std::string_view text, uint32_t file);

}  // namespace codex::roc::read
