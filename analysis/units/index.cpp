#include "units/index.h"

#include <algorithm>

#include "base/format.h"
#include "base/graph.h"
#include "base/threads.h"
#include "units/file_summary.h"
#include "units/layout.h"
#include "units/recipe.h"
#include "units/workspace.h"

namespace codex::units {
namespace {

constexpr db::Query kWorkspaceIndex("workspace-index");

std::vector<FileId> files_of(const db::Snapshot& snapshot, const Quires& quires) {
  std::vector<FileId> files;
  const auto add = [&](const std::vector<FileId>& more) {
    files.insert(files.end(), more.begin(), more.end());
  };
  if (quires.checkout) add(codex_files_under(snapshot, quires.checkout));
  if (quires.home && quires.home != quires.checkout) add(codex_files_under(snapshot, quires.home));
  for (const Quire& quire : quires.all) {
    if (quire.base == quires.home && !quire.is_manifest) add(chapters_of(snapshot, quire)->files);
  }
  sort_paths(files);
  return files;
}

std::vector<FileId> files_cited(const db::Snapshot& snapshot, const Quire* quire, std::string_view chapter) {
  if (quire == nullptr) return {};
  if (!quire->is_manifest) return {chapters_of(snapshot, *quire)->find(chapter)};
  std::vector<FileId> files;
  const auto manifest = manifest_recipe(snapshot, *quire);
  for (const Ingredient& listed : manifest->files) {
    if (!skim(snapshot, listed.file)->has_opening) files.push_back(listed.file);
  }
  return files;
}

Index compute_index(const db::Snapshot& snapshot, const Quires& quires, Fingerprint stamp) {
  Index index;
  index.stamp = stamp;
  index.files = files_of(snapshot, quires);
  index.skims.resize(index.files.size());
  index.cites.resize(index.files.size());
  index.cited_by.resize(index.files.size());
  parallel_for(index.files.size(), [&](size_t at) { index.skims[at] = skim(snapshot, index.files[at]); });
  for (uint32_t at = 0; at < index.files.size(); ++at) index.positions[index.files[at]] = at;

  std::unordered_map<std::string, std::vector<FileId>> resolved;
  for (uint32_t at = 0; at < index.files.size(); ++at) {
    std::vector<uint32_t>& cites = index.cites[at];
    for (const auto& [quire, chapter] : index.skims[at]->cites) {
      const auto [known, is_new] = resolved.try_emplace(fmt::format("{} {}", quire, chapter));
      if (is_new) known->second = files_cited(snapshot, quires.find(quire), chapter);
      for (const FileId file : known->second) {
        if (const auto cited = index.positions.find(file); cited != index.positions.end())
          cites.push_back(cited->second);
      }
    }
    std::sort(cites.begin(), cites.end());
    cites.erase(std::unique(cites.begin(), cites.end()), cites.end());
    for (const uint32_t cited : cites) index.cited_by[cited].push_back(at);
  }
  return index;
}

/// Every position. What a cycle of cites reaches comes last.
std::vector<uint32_t> citers_first(const Index& index) {
  std::vector<uint32_t> order;
  std::vector<size_t> citers_left(index.files.size());
  for (uint32_t at = 0; at < index.files.size(); ++at) {
    citers_left[at] = index.cited_by[at].size();
    if (citers_left[at] == 0) order.push_back(at);
  }
  for (size_t next = 0; next < order.size(); ++next) {
    for (const uint32_t cited : index.cites[order[next]]) {
      if (--citers_left[cited] == 0) order.push_back(cited);
    }
  }
  for (uint32_t at = 0; at < index.files.size(); ++at) {
    if (citers_left[at] > 0) order.push_back(at);
  }
  return order;
}

}  // namespace

std::vector<bool> Index::reaching(const std::vector<FileId>& targets) const {
  std::vector<uint32_t> pending;
  for (const FileId target : targets) {
    if (const auto found = positions.find(target); found != positions.end()) pending.push_back(found->second);
  }
  return reachable(cited_by, std::move(pending));
}

std::vector<uint32_t> Index::programs_reaching(FileId file) const {
  std::vector<uint32_t> programs;
  const std::vector<bool> reaches = reaching({file});
  for (uint32_t at = 0; at < files.size(); ++at) {
    if (reaches[at] && skims[at]->has_opening) programs.push_back(at);
  }
  return programs;
}

std::vector<FileId> Index::reached_from(const std::vector<bool>& starts) const {
  std::vector<uint32_t> pending;
  for (uint32_t at = 0; at < files.size(); ++at) {
    if (starts[at]) pending.push_back(at);
  }
  const std::vector<bool> is_reached = reachable(cites, std::move(pending));
  std::vector<FileId> reached;
  for (const uint32_t at : citers_first(*this)) {
    if (is_reached[at]) reached.push_back(files[at]);
  }
  return reached;
}

std::vector<FileId> Index::may_declare(const db::Snapshot& snapshot, std::string_view name,
                                       bool is_prefix) const {
  const std::string needle = fmt::format("\n{}{}", name, is_prefix ? "" : "\n");
  const std::boyer_moore_horspool_searcher searcher(needle.begin(), needle.end());
  const auto is_wanted = [&](const Symbol& symbol) {
    return is_prefix ? symbol.name.text().starts_with(name) : symbol.name.is(name);
  };
  std::vector<FileId> found;
  for (size_t at = 0; at < files.size(); ++at) {
    const std::string& words = skims[at]->words;
    const bool may = snapshot.inputs().overlays.contains(files[at])
                         ? std::ranges::any_of(summarize(snapshot, files[at])->symbols, is_wanted)
                         : std::search(words.begin(), words.end(), searcher) != words.end();
    if (may) found.push_back(files[at]);
  }
  return found;
}

std::shared_ptr<const Index> index_of(const db::Snapshot& snapshot, const Quires& quires) {
  if (!quires.checkout && !quires.home) return std::make_shared<const Index>();
  Fingerprint stamp = layout_stamp(snapshot);
  for (const auto& [file, text] : snapshot.inputs().overlays) {
    if (is_codex_name(file.path())) stamp += mix(file.index, summarize(snapshot, file)->headers);
  }
  return snapshot.memos().get<Index>(kWorkspaceIndex, quires.key(), stamp,
                                     [&] { return compute_index(snapshot, quires, stamp); });
}

}  // namespace codex::units
