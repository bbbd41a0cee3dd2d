#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "db/snapshot.h"

/// Where chapters are. The files that say so are mostly written on Windows, so paths in them may use
/// backslashes and any letter case.
namespace codex::units {

/// Changes when a file comes or goes, or when one that is not Codex changes.
Fingerprint layout_stamp(const db::Snapshot& snapshot);

/// None for a root folder, or for a built-in file.
FileId parent_of(FileId path);
FileId child_of(FileId folder, std::string_view name);
bool is_under(FileId path, FileId folder);
bool is_codex_name(std::string_view name);
std::string_view stem_of(FileId file);
/// For messages: from `folder` if the path lies under it.
std::string_view path_from(FileId folder, FileId path);

/// In path order, each once.
void sort_paths(std::vector<FileId>& paths);

/// The file or folder that `written` names, spelled as on disk; none if there is none.
FileId find_path(const db::Snapshot& snapshot, FileId folder, std::string_view written);
/// The file `relative` in the closest of `folder` and its ancestors that has it.
FileId nearest_file(const db::Snapshot& snapshot, FileId folder, std::string_view relative);

}  // namespace codex::units
