#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/source_text.h"
#include "db/memos.h"

namespace codex::db {

class Disk;
struct FolderEntry;

/// Everything that an answer may depend on, besides the disk.
struct Inputs {
  /// Texts that stand in for the disk's: an editor's open documents, or a test's files.
  std::unordered_map<FileId, std::shared_ptr<const SourceText>> overlays;
  /// The workspace's folders.
  std::vector<FileId> folders;
  /// For a chapter, the root of the program that the user wants it seen in.
  std::unordered_map<FileId, FileId> picked_programs;
};

/// The inputs at one moment. Immutable, cheap to copy, and safe to read from any thread.
class Snapshot {
 public:
  /// Never null: a file that cannot be read has a `fault`.
  std::shared_ptr<const SourceText> text(FileId file) const;
  bool exists(FileId file) const { return text(file)->fault() != SourceText::Fault::Missing; }
  /// The folder on disk, with the overlays under it. See db/disk.h.
  std::vector<FolderEntry> list(FileId folder) const;
  const Inputs& inputs() const { return *inputs_; }

  /// Changes with every input.
  uint64_t revision() const { return revision_; }
  /// Changes with every input but the text of a file that already has an overlay.
  uint64_t layout_revision() const { return layout_revision_; }

  Memos& memos() const { return *memos_; }

 private:
  friend class Database;

  std::shared_ptr<const Inputs> inputs_;
  std::shared_ptr<Disk> disk_;
  std::shared_ptr<Memos> memos_;
  uint64_t revision_ = 1;
  uint64_t layout_revision_ = 1;
};

/// Owns the inputs. One thread changes it and hands snapshots to the others.
class Database {
 public:
  Database();

  const Snapshot& snapshot() const { return current_; }

  void set_overlay(FileId file, std::shared_ptr<const SourceText> text);
  void set_overlay(FileId file, std::string text) {
    set_overlay(file, SourceText::from_bytes(std::move(text)));
  }
  void remove_overlay(FileId file);
  void set_folders(std::vector<FileId> folders);
  /// No `program` undoes the choice.
  void pick_program(FileId chapter, FileId program);

  /// Looks at every file and folder that has been read, so a server calls it from a worker.
  /// Gives null if none has changed, and otherwise the argument for `set_disk`.
  static std::shared_ptr<Disk> rescan(const Snapshot& snapshot);
  void set_disk(std::shared_ptr<Disk> disk);

 private:
  Inputs& next_inputs(bool changes_layout);

  Snapshot current_;
};

}  // namespace codex::db
