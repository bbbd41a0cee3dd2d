#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "db/snapshot.h"

/// Reading the files that say where chapters are. They are mostly written on Windows, so paths in them may
/// use backslashes and any letter case.
namespace codex::units {

/// Changes when a file comes or goes, or when one that is not Codex changes.
Fingerprint layout_stamp(const db::Snapshot& snapshot);

std::string_view trimmed(std::string_view text);
/// How quires, chapters and file names compare: without spaces, in lower case.
std::string folded(std::string_view text);
/// Trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A line that is neither blank nor a `#` comment. Its parts are without the quotes that a spreadsheet adds.
struct Row {
  uint32_t number = 0;
  std::string_view text;
  std::string_view first_word;
  std::string_view rest;
};
std::vector<Row> rows_of(const SourceText& source);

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
