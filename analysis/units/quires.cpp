#include "units/quires.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/format.h"
#include "db/disk.h"
#include "units/layout.h"
#include "units/powershell.h"
#include "units/rows.h"

namespace codex::units {
namespace {

constexpr db::Query kFolderQuires("folder-quires");
constexpr db::Query kQuires("quires");
constexpr db::Query kQuireChapters("quire-chapters");

constexpr std::string_view kCheckoutMark = "codex/compiler/opening.codex";
constexpr std::string_view kTable = "quires.tsv";
/// Newest first: where both exist, the second only forwards to the first.
constexpr std::string_view kMaps[] = {"build/host/windows/quire-map.ps1", "build/quire-map.ps1"};

void note_fault(Quires& quires, std::string fault) {
  if (quires.fault.empty()) quires.fault = std::move(fault);
}

void read_table(const db::Snapshot& snapshot, FileId file, Quires& quires) {
  const auto source = snapshot.text(file);
  if (source->fault() != SourceText::Fault::None) {
    note_fault(quires, fmt::format("`{}` {}", file.path(), source->cause()));
  }
  for (const Row& row : rows_of(*source)) {
    if (row.rest.empty()) {
      note_fault(quires, fmt::format("line {} of `{}` is not a quire's name followed by its folder",
                                     row.number, file.path()));
    } else if (folded(row.first_word) != "checkout") {
      quires.all.push_back({std::string(row.first_word), quires.home, std::string(row.rest)});
    } else if (const FileId checkout = find_path(snapshot, quires.home, row.rest)) {
      quires.checkout = checkout;
    } else {
      note_fault(quires, fmt::format("line {} of `{}` names the checkout `{}`, which does not exist",
                                     row.number, file.path(), row.rest));
    }
  }
}

void read_map(const db::Snapshot& snapshot, FileId file, Quires& quires) {
  const std::string_view shown = path_from(quires.checkout, file);
  const auto source = snapshot.text(file);
  if (source->fault() != SourceText::Fault::None) {
    note_fault(quires, fmt::format("`{}` {}", shown, source->cause()));
  }
  const std::vector<powershell::Token> tokens = powershell::tokenize(source->text());
  std::vector<Quire> read;
  for (powershell::Tokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    const bool is_manifest = rest[0].is("$quiremanifests");
    if (!is_manifest && !rest[0].is("$quiredirs")) continue;
    if (powershell::starts_with(rest.subspan(1), {"[", "", "]", "=", ""})) {
      read.push_back({rest[2].text, quires.checkout, rest[5].text, is_manifest});
    } else if (powershell::starts_with(rest.subspan(1), {"=", "@", "{"})) {
      const powershell::Table table = powershell::read_table(rest.subspan(2));
      for (const auto& [name, path] : table.entries)
        read.push_back({name, quires.checkout, path, is_manifest});
      if (table.bad_line != 0) {
        note_fault(quires,
                   fmt::format("line {} of `{}` is not part of a closed table of `'Quire' = 'folder'` pairs",
                               table.bad_line, shown));
      }
    }
  }
  if (read.empty()) note_fault(quires, fmt::format("`{}` has no `$QuireDirs` table", shown));
  // A later assignment replaces an earlier one.
  quires.all.insert(quires.all.end(), read.rbegin(), read.rend());
}

Quires read_quires(const db::Snapshot& snapshot, FileId checkout, FileId table) {
  Quires quires{checkout, parent_of(table), {}, {}};
  if (table) read_table(snapshot, table, quires);
  if (!quires.checkout) return quires;
  for (const std::string_view path : kMaps) {
    if (const FileId map = find_path(snapshot, quires.checkout, path)) {
      read_map(snapshot, map, quires);
      return quires;
    }
  }
  note_fault(quires, fmt::format("the checkout `{}` has neither `{}` nor `{}`", quires.checkout.path(),
                                 kMaps[0], kMaps[1]));
  return quires;
}

}  // namespace

const Quire* Quires::find(std::string_view name) const {
  const std::string wanted = folded(name);
  const auto found = std::find_if(all.begin(), all.end(), [&](const Quire& quire) {
    return quire.name.size() == wanted.size() && folded(quire.name) == wanted;
  });
  return found == all.end() ? nullptr : &*found;
}

std::shared_ptr<const Quires> quires_in(const db::Snapshot& snapshot, FileId folder) {
  const Fingerprint stamp = layout_stamp(snapshot);
  return snapshot.memos().get<Quires>(kFolderQuires, folder.index, stamp, [&] {
    const FileId checkout = parent_of(parent_of(parent_of(nearest_file(snapshot, folder, kCheckoutMark))));
    const FileId table = nearest_file(snapshot, folder, kTable);
    return snapshot.memos().get<Quires>(kQuires, mix(checkout.index, table.index), stamp,
                                        [&] { return read_quires(snapshot, checkout, table); });
  });
}

FileId QuireChapters::find(std::string_view chapter) const {
  auto found = by_name.find(std::string(chapter));
  if (found == by_name.end()) found = by_name.find(folded(chapter));
  return found == by_name.end() ? FileId{} : found->second;
}

std::shared_ptr<const QuireChapters> chapters_of(const db::Snapshot& snapshot, const Quire& quire) {
  const uint64_t slot = mix(quire.base.index, fingerprint_of(quire.path));
  return snapshot.memos().get<QuireChapters>(kQuireChapters, slot, snapshot.layout_revision(), [&] {
    QuireChapters chapters;
    chapters.folder = find_path(snapshot, quire.base, quire.path);
    if (!chapters.folder) return chapters;
    for (const db::FolderEntry& entry : snapshot.list(chapters.folder)) {
      if (entry.is_folder || !is_codex_name(entry.name)) continue;
      const FileId file = chapters.files.emplace_back(child_of(chapters.folder, entry.name));
      chapters.by_name[std::string(stem_of(file))] = file;
      chapters.by_name.emplace(folded(stem_of(file)), file);
    }
    return chapters;
  });
}

const std::vector<BuiltInChapter>& built_in_chapters() {
  static const std::vector<BuiltInChapter> chapters = [] {
    std::vector<BuiltInChapter> found;
    for (const EmbeddedFile& file : embedded_files()) {
      if (!file.path.starts_with("units/foreword/")) continue;
      found.push_back({file.path.starts_with("units/foreword/gpu/") ? "Gpu" : "Foreword",
                       FileId::of(fmt::format("{}{}", FileId::kBuiltinPrefix, file.path))});
    }
    return found;
  }();
  return chapters;
}

FileId built_in_chapter(std::string_view quire, std::string_view chapter) {
  const std::string wanted = folded(chapter);
  for (const BuiltInChapter& one : built_in_chapters()) {
    if (folded(stem_of(one.file)) == wanted && folded(one.quire) == folded(quire)) return one.file;
  }
  return {};
}

bool is_retired(FileId checkout, FileId path) {
  if (!is_under(path, checkout)) return false;
  const std::vector<std::string_view> names = split(path_from(checkout, path), '/');
  return std::any_of(names.begin(), names.end(), is_retired_name);
}

}  // namespace codex::units
