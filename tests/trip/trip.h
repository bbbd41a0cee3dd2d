#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ide/unit_view.h"
#include "roc/read/read_back.h"
#include "support/workspace.h"

namespace codex::test {

using Modules = std::vector<roc::Module>;

/// A chapter `Test` with these definitions, which must check clean.
struct Source {
  explicit Source(std::string_view definitions);

  ide::UnitView view() const { return {workspace.snapshot(), Workspace::file()}; }
  /// It must emit.
  Modules emitted() const;

  Workspace workspace;
};

/// As `from-roc` reads a folder of these files.
roc::ReadBack read_folder(const Modules& modules, const std::string& root = "main.roc");
/// A `main.roc` with these items, whose `main!` prints the I64 `shown`.
Modules app(std::string_view items, std::string_view shown = "0");
/// With the first `old_text` of `main.roc` replaced. It must be there.
Modules edited(Modules modules, std::string_view old_text, std::string_view replacement);

/// They must come back.
std::string codex_of(const Modules& modules);
/// What a whole unit prints, which must check clean; then the message of a trap.
std::string output_of(const std::string& codex);
/// `main.roc:3:7: refused: …`, or nothing.
std::string fault_of(const Modules& modules);

}  // namespace codex::test
