#pragma once

#include <string>
#include <vector>

#include "ide/unit_view.h"
#include "lsp/cli/commands.h"

namespace codex::cli {

// These throw a Failure that names the cause.

/// The disk, with the working folder as the workspace.
db::Snapshot open_workspace();

/// A file that can be read as text.
FileId readable_file(const db::Snapshot& snapshot, const std::string& path);

/// The file of `--root`, or none.
FileId root_of(const db::Snapshot& snapshot, const Options& options);

/// Fails unless the program of `--root` holds the file.
void require_in_unit(const units::Unit& unit, FileId file);

/// `options.file` in its unit, or in that of `options.root`.
ide::UnitView load_unit(const Options& options);

/// Prints the unit's errors on standard error, and says whether there were any.
bool report_errors(const units::Unit& unit);

/// `load_unit`, which prints the unit's errors and fails with Exit::Errors if it has any.
ide::UnitView load_valid_unit(const Options& options);

/// By `name` or `Chapter.name`.
DefId find_definition(const core::Program& program, const std::string& name);

struct NamedFile {
  FileId file;
  /// Found in a folder, and not named itself.
  bool from_folder = false;
};

/// The files that `paths` name and the .codex files under the folders that they name, once each.
std::vector<NamedFile> source_files(const db::Snapshot& snapshot, const std::vector<std::string>& paths);

}  // namespace codex::cli
