#pragma once

#include "ide/completion.h"

namespace codex::ide {

/// Every quire that the file can cite, and every chapter of one. A name may come twice.
std::vector<std::string> citable_quires(const db::Snapshot& snapshot, FileId file);
struct CitableChapter {
  std::string name;
  FileId file;
};
std::vector<CitableChapter> citable_chapters(const db::Snapshot& snapshot, FileId file,
                                             std::string_view quire);

/// On a `cites` line: quires, then the quire's chapters, then the chapter's names. Nothing on another line.
std::optional<Completions> complete_cite(const db::Snapshot& snapshot, FileId file, uint32_t offset);

}  // namespace codex::ide
