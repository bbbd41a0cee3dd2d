#pragma once

#include <memory>
#include <string>
#include <vector>

#include "units/quires.h"

namespace codex::units {

/// What a quick look at a file's lines shows, without parsing it.
struct Skim {
  /// Quire and chapter.
  std::vector<std::pair<std::string, std::string>> cites;
  bool has_opening = false;
  /// Every word that may be a declared name, each between newlines. Only parsing can confirm one.
  std::string words = "\n";
};

/// Query `skim`.
std::shared_ptr<const Skim> skim(const db::Snapshot& snapshot, FileId file);

/// Every file of a checkout and its quires, and who cites whom. It is made only when a name is missing or the
/// user asks for something outside a unit.
struct Index {
  /// In path order.
  std::vector<FileId> files;
  std::unordered_map<FileId, uint32_t> positions;
  /// By position. The words are out of date for an open file.
  std::vector<std::shared_ptr<const Skim>> skims;
  std::vector<std::vector<uint32_t>> cites;
  std::vector<std::vector<uint32_t>> cited_by;
  Fingerprint stamp = 0;

  /// By position, whether the file is one of `targets` or reaches one through cites.
  std::vector<bool> reaching(const std::vector<FileId>& targets) const;
  /// The positions of the files that declare `opening` and reach that one, in order.
  std::vector<uint32_t> programs_reaching(FileId file) const;
  /// Those files and all that they reach, each before what it cites.
  std::vector<FileId> reached_from(const std::vector<bool>& starts) const;
  /// The files that may declare the name, or one that starts so, in path order.
  std::vector<FileId> may_declare(const db::Snapshot& snapshot, std::string_view name,
                                  bool is_prefix = false) const;
};

/// Query `workspace-index`. Empty if the folder has no quires.
std::shared_ptr<const Index> index_of(const db::Snapshot& snapshot, const Quires& quires);

}  // namespace codex::units
