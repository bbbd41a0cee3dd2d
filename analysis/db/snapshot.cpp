#include "db/snapshot.h"

#include <algorithm>

#include "db/disk.h"

namespace codex::db {

std::shared_ptr<const SourceText> Snapshot::text(FileId file) const {
  const auto overlay = inputs_->overlays.find(file);
  return overlay != inputs_->overlays.end() ? overlay->second : disk_->text(file);
}

Listing Snapshot::list(FileId folder) const {
  Listing listing = *disk_->list(folder);
  const std::string prefix = folder.path().ends_with('/') ? folder.path() : folder.path() + '/';
  for (const auto& [file, text] : inputs_->overlays) {
    if (!file.path().starts_with(prefix)) continue;
    const size_t slash = file.path().find('/', prefix.size());
    std::string name = file.path().substr(prefix.size(), slash - prefix.size());
    const auto at = std::partition_point(listing.begin(), listing.end(),
                                         [&](const FolderEntry& entry) { return entry.name < name; });
    if (at == listing.end() || at->name != name)
      listing.insert(at, {std::move(name), slash != std::string::npos});
  }
  return listing;
}

Database::Database() {
  current_.inputs_ = std::make_shared<Inputs>();
  current_.disk_ = std::make_shared<Disk>();
  current_.memos_ = std::make_shared<Memos>();
}

Inputs& Database::next_inputs(bool changes_layout) {
  auto inputs = std::make_shared<Inputs>(*current_.inputs_);
  current_.inputs_ = inputs;
  ++current_.revision_;
  if (changes_layout) ++current_.layout_revision_;
  return *inputs;
}

void Database::set_overlay(FileId file, std::shared_ptr<const SourceText> text) {
  next_inputs(!current_.inputs_->overlays.contains(file)).overlays[file] = std::move(text);
}

void Database::remove_overlay(FileId file) { next_inputs(true).overlays.erase(file); }

void Database::set_folders(std::vector<FileId> folders) { next_inputs(true).folders = std::move(folders); }

void Database::pick_program(FileId chapter, FileId program) {
  auto& picked = next_inputs(true).picked_programs;
  picked.erase(chapter);
  if (program) picked[chapter] = program;
}

std::shared_ptr<Disk> Database::rescan(const Snapshot& snapshot) { return snapshot.disk_->refreshed(); }

void Database::set_disk(std::shared_ptr<Disk> disk) {
  next_inputs(true);
  current_.disk_ = std::move(disk);
}

}  // namespace codex::db
