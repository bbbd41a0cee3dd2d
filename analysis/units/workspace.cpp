#include "units/workspace.h"

#include <algorithm>

#include "base/fuel.h"
#include "base/paths.h"
#include "db/disk.h"
#include "units/layout.h"
#include "units/quires.h"

namespace codex::units {
namespace {

FileId without_links(FileId path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(to_native(path.path()), error);
  return error ? path : FileId::of(from_native(real));
}

class Walk {
 public:
  Walk(const db::Snapshot& snapshot, FileId top) : snapshot_(snapshot), tops_{without_links(top)} {
    visit(top);
  }

  std::vector<FileId> files;

 private:
  void visit(FileId folder) {
    throw_if_cancelled();
    for (const db::FolderEntry& entry : snapshot_.list(folder)) {
      if (entry.name.starts_with('.')) continue;
      if (!entry.is_folder) {
        if (is_codex_name(entry.name)) files.push_back(child_of(folder, entry.name));
        continue;
      }
      if (is_retired_name(entry.name) && quires_in(snapshot_, folder)->checkout) continue;
      const FileId child = child_of(folder, entry.name);
      if (!entry.is_link || leads_somewhere_new(child)) visit(child);
    }
  }

  /// A link into a tree that is being walked would repeat it, and one to above such a tree would never end.
  bool leads_somewhere_new(FileId link) {
    const FileId target = without_links(link);
    const bool is_new = std::none_of(tops_.begin(), tops_.end(), [&](FileId top) {
      return target == top || is_under(target, top) || is_under(top, target);
    });
    if (is_new) tops_.push_back(target);
    return is_new;
  }

  const db::Snapshot& snapshot_;
  std::vector<FileId> tops_;
};

}  // namespace

std::vector<FileId> codex_files_under(const db::Snapshot& snapshot, FileId folder) {
  std::vector<FileId> files = Walk(snapshot, folder).files;
  sort_paths(files);
  return files;
}

}  // namespace codex::units
