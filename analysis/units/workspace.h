#pragma once

#include <vector>

#include "db/snapshot.h"

namespace codex::units {

/// In path order, without hidden folders, a checkout's retired and generated ones, or a second visit through
/// a link.
std::vector<FileId> codex_files_under(const db::Snapshot& snapshot, FileId folder);

/// The roots of the programs that `chapter` can be seen in: the listed units that hold it, then in path order
/// the files that declare `opening` and reach it. Each can be given to `unit_for`.
std::vector<FileId> programs_holding(const db::Snapshot& snapshot, FileId chapter);
/// The files that may share a unit with `chapter`, among those that `from` can cite or be listed with. Each
/// comes before what it cites.
std::vector<FileId> files_that_may_see(const db::Snapshot& snapshot, FileId chapter, FileId from);

}  // namespace codex::units
