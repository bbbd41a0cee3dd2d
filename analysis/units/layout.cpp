#include "units/layout.h"

#include <algorithm>

#include "base/paths.h"
#include "db/disk.h"
#include "units/rows.h"

namespace codex::units {
namespace {

constexpr std::string_view kExtension = ".codex";

/// An exact match wins over one in another case.
FileId find_entry(const db::Snapshot& snapshot, FileId folder, std::string_view name) {
  const std::string wanted = folded(name);
  FileId found;
  for (const db::FolderEntry& entry : snapshot.list(folder)) {
    if (entry.name == name) return child_of(folder, name);
    if (!found && entry.name.size() == name.size() && folded(entry.name) == wanted) {
      found = child_of(folder, entry.name);
    }
  }
  return found;
}

}  // namespace

Fingerprint layout_stamp(const db::Snapshot& snapshot) {
  Fingerprint edited = 0;
  for (const auto& [file, text] : snapshot.inputs().overlays) {
    if (!is_codex_name(file.path())) edited += mix(file.index, text->version());
  }
  return mix(snapshot.layout_revision(), edited);
}

FileId parent_of(FileId path) {
  if (!path || path.is_builtin()) return {};
  const FileId parent = FileId::of(from_native(to_native(path.path()).parent_path()));
  return parent == path ? FileId{} : parent;
}

FileId child_of(FileId folder, std::string_view name) {
  return FileId::of(folder.path() + (folder.path().ends_with('/') ? "" : "/") + std::string(name));
}

bool is_under(FileId path, FileId folder) { return path_from(folder, path).size() < path.path().size(); }

bool is_codex_name(std::string_view name) {
  return name.size() > kExtension.size() &&
         folded(name.substr(name.size() - kExtension.size())) == kExtension;
}

std::string_view stem_of(FileId file) {
  const std::string_view name = std::string_view(file.path()).substr(file.path().rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

std::string_view path_from(FileId folder, FileId path) {
  const std::string_view text = path.path();
  const size_t slash = folder.path().size() - (folder.path().ends_with('/') ? 1 : 0);
  const bool is_inside =
      folder && text.size() > slash && text[slash] == '/' && text.starts_with(folder.path());
  return is_inside ? text.substr(slash + 1) : text;
}

void sort_paths(std::vector<FileId>& paths) {
  std::sort(paths.begin(), paths.end(), [](FileId a, FileId b) { return a.path() < b.path(); });
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

FileId find_path(const db::Snapshot& snapshot, FileId folder, std::string_view written) {
  std::string path(written);
  std::replace(path.begin(), path.end(), '\\', '/');
  const std::string root = from_native(to_native(path).root_path());
  FileId found = root.empty() ? folder : FileId::of(root);
  for (const std::string_view name : split(std::string_view(path).substr(root.size()), '/')) {
    if (!found) break;
    if (name != ".") found = name == ".." ? parent_of(found) : find_entry(snapshot, found, name);
  }
  return found;
}

FileId nearest_file(const db::Snapshot& snapshot, FileId folder, std::string_view relative) {
  const db::Inputs& inputs = snapshot.inputs();
  for (; folder; folder = parent_of(folder)) {
    const FileId file = child_of(folder, relative);
    const SourceText::Fault fault = snapshot.text(file)->fault();
    if (fault != SourceText::Fault::Missing && fault != SourceText::Fault::Unreadable) return file;
    // A server watches every listing that it has read, so for letter case it reads only the workspace's. A
    // listing also tells an unreadable file from an ancestor that may not be entered.
    const auto holds_folder = [&](FileId top) { return top == folder || is_under(folder, top); };
    const bool may_list = (inputs.folders.empty() && inputs.overlays.empty()) ||
                          std::ranges::any_of(inputs.folders, holds_folder);
    if (fault == SourceText::Fault::Missing && !may_list) continue;
    if (const FileId found = find_path(snapshot, folder, relative)) return found;
  }
  return {};
}

}  // namespace codex::units
