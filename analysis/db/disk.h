#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/source_text.h"

namespace codex::db {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  bool is_link = false;

  bool operator==(const FolderEntry&) const = default;
};

/// In name order; empty for a folder that is missing or unreadable.
using Listing = std::vector<FolderEntry>;

/// The file system as it was first seen: each file and folder is read once, and then never changes.
/// Thread-safe.
class Disk {
 public:
  std::shared_ptr<const SourceText> text(FileId file);
  std::shared_ptr<const Listing> list(FileId folder);

  /// A Disk without what has changed since this one read it, or null if nothing has.
  std::shared_ptr<Disk> refreshed();

 private:
  struct ReadFile {
    Fingerprint status = 0;
    std::shared_ptr<const SourceText> text;
  };

  std::mutex mutex_;
  std::unordered_map<FileId, ReadFile> files_;
  std::unordered_map<FileId, std::shared_ptr<const Listing>> folders_;
};

}  // namespace codex::db
