#include <algorithm>
#include <unordered_set>

#include "units/file_summary.h"
#include "units/index.h"
#include "units/layout.h"
#include "units/missing_names.h"
#include "units/rows.h"

namespace codex::units {
namespace {

/// A file that may declare what is wanted. Only the best few are ever parsed.
struct Candidate {
  FileId file;
  std::string quire;
  size_t names = 0;
  int nearness = 0;
};

class Search {
 public:
  Search(const Unit& unit, FileId file)
      : unit_(unit),
        snapshot_(unit.snapshot),
        folder_(parent_of(file)),
        quires_(quires_in(snapshot_, folder_)),
        index_(index_of(snapshot_, *quires_)),
        summary_(summarize(snapshot_, file)) {
    for (const Quire& quire : quires_->all) {
      if (quires_->find(quire.name) == &quire)
        quire_of_.emplace(chapters_of(snapshot_, quire)->folder, quire.name);
    }
  }

  void look_for(std::string_view name, bool is_prefix) {
    const std::string needle = '\n' + std::string(name) + (is_prefix ? "" : "\n");
    for (const BuiltInChapter& chapter : built_in_chapters()) {
      const Quire* quire = quires_->find(chapter.quire);
      if (quire != nullptr && chapters_of(snapshot_, *quire)->find(stem_of(chapter.file))) continue;
      if (skim(snapshot_, chapter.file)->words.find(needle) != std::string::npos)
        add(chapter.file, chapter.quire);
    }
    for (const FileId file : index_->may_declare(snapshot_, name, is_prefix)) {
      if (index_->skims[index_->positions.at(file)]->has_opening) continue;
      const FileId folder = parent_of(file);
      const auto quire = quire_of_.find(folder);
      if (quire != quire_of_.end() || folder == folder_)
        add(file, quire != quire_of_.end() ? quire->second : "");
    }
  }

  /// Best first, each with the symbols that `wanted` accepts.
  std::vector<Supplier> confirm(const std::function<bool(const Symbol&)>& wanted,
                                const std::function<bool(const Supplier&)>& is_enough) {
    std::stable_sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(a.names, a.nearness) > std::tie(b.names, b.nearness);
    });
    std::vector<Supplier> suppliers;
    for (const Candidate& candidate : candidates_) {
      const auto summary = summarize(snapshot_, candidate.file);
      if (summary->chapters.empty()) continue;
      Supplier supplier{candidate.file, summary->chapters[0].title, candidate.quire, {}};
      if (folded(supplier.chapter.text()) != folded(stem_of(candidate.file))) supplier.quire.clear();
      std::copy_if(summary->symbols.begin(), summary->symbols.end(), std::back_inserter(supplier.symbols),
                   wanted);
      if (supplier.symbols.empty()) continue;
      suppliers.push_back(std::move(supplier));
      if (is_enough(suppliers.back())) break;
    }
    return suppliers;
  }

 private:
  void add(FileId file, std::string_view quire) {
    if (unit_.file(file) != nullptr) return;
    const auto [position, is_new] = positions_.emplace(file, candidates_.size());
    if (is_new) {
      const bool is_cited =
          std::any_of(summary_->cites.begin(), summary_->cites.end(),
                      [&](const Cite& cite) { return folded(cite.quire.text()) == folded(quire); });
      const int nearness = parent_of(file) == folder_    ? 3
                           : folded(quire) == "foreword" ? 2
                           : is_cited                    ? 1
                                                         : 0;
      candidates_.push_back({file, std::string(quire), 0, nearness});
    }
    ++candidates_[position->second].names;
  }

  const Unit& unit_;
  const db::Snapshot& snapshot_;
  FileId folder_;
  std::shared_ptr<const Quires> quires_;
  std::shared_ptr<const Index> index_;
  std::shared_ptr<const FileSummary> summary_;
  std::unordered_map<FileId, std::string> quire_of_;
  std::vector<Candidate> candidates_;
  std::unordered_map<FileId, size_t> positions_;
};

}  // namespace

std::vector<Supplier> suppliers_of(const Unit& unit, FileId file, const std::vector<Name>& names) {
  Search search(unit, file);
  for (const Name name : names) search.look_for(name.text(), false);
  std::unordered_set<Name> open(names.begin(), names.end());
  return search.confirm([&](const Symbol& symbol) { return open.contains(symbol.name); },
                        [&](const Supplier& supplier) {
                          for (const Symbol& symbol : supplier.symbols) open.erase(symbol.name);
                          return open.empty();
                        });
}

std::vector<Supplier> suppliers_by_prefix(const Unit& unit, FileId file, std::string_view prefix,
                                          size_t limit) {
  Search search(unit, file);
  search.look_for(prefix, true);
  std::vector<Supplier> suppliers =
      search.confirm([&](const Symbol& symbol) { return symbol.name.text().starts_with(prefix); },
                     [&](const Supplier&) { return --limit == 0; });
  std::erase_if(suppliers, [](const Supplier& supplier) { return supplier.quire.empty(); });
  return suppliers;
}

}  // namespace codex::units
