#pragma once

#include <string_view>

#include "db/snapshot.h"

namespace codex::lsp {

// A client that has no panes of ours can only show files, so its pages go under the user's cache folder.

/// Writes the page for `source` and gives its file. Throws if it cannot.
FileId write_page(FileId source, std::string_view name, std::string_view text);

/// A copy on disk of a built-in file. Throws if it cannot be written.
FileId copy_of_builtin(const db::Snapshot& snapshot, FileId builtin);

/// The built-in file that `file` is a copy of, or else `file`.
FileId original_of(FileId file);

/// Whether the server wrote it. Such a file gets no diagnostics.
bool is_in_cache(FileId file);

}  // namespace codex::lsp
