#include <algorithm>

#include "base/threads.h"
#include "ide/matching.h"
#include "ide/outline.h"
#include "ide/unit_view.h"
#include "units/file_summary.h"
#include "units/index.h"
#include "units/layout.h"
#include "units/rows.h"
#include "units/workspace.h"

namespace codex::ide {
namespace {

constexpr size_t kMostSymbols = 200;

std::vector<FileId> searched_files(const db::Snapshot& snapshot) {
  std::vector<FileId> files;
  for (const FileId folder : snapshot.inputs().folders) {
    const std::vector<FileId> more = units::codex_files_under(snapshot, folder);
    files.insert(files.end(), more.begin(), more.end());
  }
  for (const auto& [file, text] : snapshot.inputs().overlays) {
    if (!file.is_builtin()) files.push_back(file);
  }
  units::sort_paths(files);
  return files;
}

}  // namespace

std::vector<FoundSymbol> workspace_symbols(const db::Snapshot& snapshot, std::string_view query) {
  const std::vector<FileId> files = searched_files(snapshot);
  // A bit for each kind of match that a file may have, so that only such files are parsed.
  std::vector<unsigned> hints(files.size());
  parallel_for(files.size(), [&](size_t index) {
    const auto skim = units::skim(snapshot, files[index]);
    for (const std::string_view word : units::split(skim->words, '\n'))
      hints[index] |= 1U << static_cast<unsigned>(match(word, query));
  });

  std::vector<FoundSymbol> found;
  for (const Match quality : {Match::Exact, Match::Prefix, Match::Inside, Match::Scattered}) {
    for (size_t index = 0; index < files.size(); ++index) {
      if ((hints[index] >> static_cast<unsigned>(quality) & 1U) == 0) continue;
      const auto file = syntax::parse_file(snapshot, files[index]);
      const auto summary = units::summarize(snapshot, *file);
      for (const units::Symbol& symbol : summary->symbols) {
        if (match(symbol.name.text(), query) != quality ||
            symbol.derivation == units::Symbol::Derivation::UnitConstructor)
          continue;
        const syntax::PlacedItem* placed = file->find(symbol.item);
        if (units::declaring_node(*placed->item, symbol).name() != symbol.name) continue;
        found.push_back({symbol.name.text(),
                         kind_of(symbol, placed),
                         std::string(chapter_title(symbol.item)),
                         {file->file, units::declaring_span(*placed->item, symbol).shifted(placed->offset)}});
        if (found.size() == kMostSymbols) return found;
      }
    }
  }
  return found;
}

}  // namespace codex::ide
