#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/source_text.h"
#include "roc/emit/emit.h"

namespace codex::roc {

/// Why Roc does not come back. Lines and columns count from 1, columns in code points.
struct ReadFault {
  /// The text is not Roc. Otherwise it is refused: it may be Roc, but has no faithful Codex.
  bool is_error = false;
  std::string file_name;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string message;

  /// `main.roc:3:7: refused: …`
  std::string text() const;
};

struct ReadBack {
  /// Empty if there is a fault.
  std::string codex;
  std::optional<ReadFault> fault;
};

/// The text of a module by its file's name. Never null: one that is not there has a fault.
using SiblingReader = std::function<std::shared_ptr<const SourceText>(const std::string& file_name)>;

/// Reads these modules, which must outlive it.
SiblingReader among(const std::vector<Module>& modules);

/// One resolved Codex unit that does what the root and the modules that it imports do.
ReadBack read_back(const std::string& root_file_name, const SiblingReader& sibling);

/// The same for all of an emitted unit. A library, which has no `main.roc`, needs its own module named.
ReadBack read_back(const std::vector<Module>& modules, const std::string& root_file_name = "main.roc");

/// An excerpt has no body for what it calls, so it cannot show which effects those have.
/// These are they, by `Module.name` without any `!`.
using KnownEffects = std::map<std::string, std::vector<std::string>>;

/// The definitions that have a body in `emit_excerpt`'s modules, indented as in a chapter.
ReadBack read_excerpt(const std::vector<Module>& modules, const KnownEffects& effects);

}  // namespace codex::roc
