#pragma once

#include <memory>
#include <string>
#include <vector>

#include "db/snapshot.h"

namespace codex::units {

struct Quire {
  std::string name;
  /// `path` is as written, and counts from `base`.
  FileId base;
  std::string path;
  /// The path is of a list of files, which every cite of the quire brings in whole.
  bool is_manifest = false;
};

/// The quires that the files of one folder can cite: a checkout's, and those of the nearest `quires.tsv`.
struct Quires {
  FileId checkout;
  /// The folder of the `quires.tsv`.
  FileId home;
  /// Those of the `quires.tsv` first.
  std::vector<Quire> all;
  /// A sentence on the first thing wrong with the map or the `quires.tsv`; `all` holds what could be read.
  std::string fault;

  const Quire* find(std::string_view name) const;
  uint64_t key() const { return mix(checkout.index, home.index); }
};

/// Query `quires`. Never null.
std::shared_ptr<const Quires> quires_in(const db::Snapshot& snapshot, FileId folder);

/// The chapters' files of one quire, in name order.
struct QuireChapters {
  FileId folder;
  std::vector<FileId> files;
  std::unordered_map<std::string, FileId> by_name;

  FileId find(std::string_view chapter) const;
};

/// Query `quire-chapters`.
std::shared_ptr<const QuireChapters> chapters_of(const db::Snapshot& snapshot, const Quire& quire);

/// A chapter that the program carries.
struct BuiltInChapter {
  std::string_view quire;
  FileId file;
};
const std::vector<BuiltInChapter>& built_in_chapters();
FileId built_in_chapter(std::string_view quire, std::string_view chapter);

/// Of a checkout's retired or generated folders.
inline bool is_retired_name(std::string_view name) { return name == "old" || name == "build-output"; }
/// Whether the path lies in one.
bool is_retired(FileId checkout, FileId path);

}  // namespace codex::units
