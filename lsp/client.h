#pragma once

#include <string>

#include "base/source_text.h"
#include "lsp/json.h"

namespace codex::lsp {

/// docs/protocol.md describes each.
struct Settings {
  bool refusals = true;
  bool rocemit_hints = false;
  bool check_workspace = false;
  bool type_hints = true;
  bool effect_hints = true;
  bool state_hints = true;
  bool code_lens = true;
  std::string roc_path;

  /// Takes those that `json` gives, with or without the `codex` section around them.
  void update(const Json& json);
  bool operator==(const Settings&) const = default;
};

/// What the client can do and what the user wants.
struct Client {
  static Client from_initialize(const Json& params);

  /// Whether the capability at a JSON pointer, such as `/window/workDoneProgress`, is true.
  bool supports(const char* pointer) const;
  /// Whether the array of capabilities at a JSON pointer holds that word.
  bool lists(const char* pointer, const char* word) const;
  /// One of our own: it has panes, reads `codex-builtin:` URIs and knows the `codex/` messages.
  bool is_ours() const { return supports("/experimental/codex"); }

  Json capabilities;
  ColumnUnit columns = ColumnUnit::Utf16;
  Settings settings;
};

/// The value at a JSON pointer, or null.
const Json& find_at(const Json& json, const char* pointer);

}  // namespace codex::lsp
