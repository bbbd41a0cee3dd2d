#include "units/index.h"

#include <algorithm>

#include "base/format.h"
#include "base/threads.h"
#include "units/layout.h"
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
  std::sort(files.begin(), files.end(), [](FileId a, FileId b) { return a.path() < b.path(); });
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

Index compute_index(const db::Snapshot& snapshot, const Quires& quires, Fingerprint stamp) {
  Index index;
  index.stamp = stamp;
  index.files = files_of(snapshot, quires);
  index.skims.resize(index.files.size());
  index.cited_by.resize(index.files.size());
  parallel_for(index.files.size(), [&](size_t at) { index.skims[at] = skim(snapshot, index.files[at]); });
  for (uint32_t at = 0; at < index.files.size(); ++at) index.positions[index.files[at]] = at;

  std::unordered_map<std::string, std::shared_ptr<const QuireChapters>> chapters;
  for (uint32_t at = 0; at < index.files.size(); ++at) {
    for (const auto& [name, chapter] : index.skims[at]->cites) {
      const auto [known, is_new] = chapters.try_emplace(name);
      if (const Quire* quire = is_new ? quires.find(name) : nullptr)
        known->second = chapters_of(snapshot, *quire);
      if (!known->second) continue;
      const auto cited = index.positions.find(known->second->find(chapter));
      if (cited != index.positions.end()) index.cited_by[cited->second].push_back(at);
    }
  }
  return index;
}

}  // namespace

std::vector<bool> Index::reaching(const std::vector<FileId>& targets) const {
  std::vector<bool> reaches(files.size());
  std::vector<uint32_t> pending;
  for (const FileId target : targets) {
    if (const auto found = positions.find(target); found != positions.end()) pending.push_back(found->second);
  }
  while (!pending.empty()) {
    const uint32_t at = pending.back();
    pending.pop_back();
    if (reaches[at]) continue;
    reaches[at] = true;
    pending.insert(pending.end(), cited_by[at].begin(), cited_by[at].end());
  }
  return reaches;
}

std::vector<FileId> Index::may_declare(const db::Snapshot& snapshot, std::string_view name,
                                       bool is_prefix) const {
  const std::string needle = fmt::format("\n{}{}", name, is_prefix ? "" : "\n");
  const std::boyer_moore_horspool_searcher searcher(needle.begin(), needle.end());
  std::vector<FileId> found;
  for (size_t at = 0; at < files.size(); ++at) {
    const auto current = snapshot.inputs().overlays.contains(files[at]) ? skim(snapshot, files[at]) : nullptr;
    const std::string& words = (current ? current : skims[at])->words;
    if (std::search(words.begin(), words.end(), searcher) != words.end()) found.push_back(files[at]);
  }
  return found;
}

std::shared_ptr<const Index> index_of(const db::Snapshot& snapshot, const Quires& quires) {
  if (!quires.checkout && !quires.home) return std::make_shared<const Index>();
  Fingerprint stamp = layout_stamp(snapshot);
  for (const auto& [file, text] : snapshot.inputs().overlays) {
    if (is_codex_name(file.path())) stamp += mix(file.index, skim(snapshot, file)->links);
  }
  return snapshot.memos().get<Index>(kWorkspaceIndex, quires.key(), stamp,
                                     [&] { return compute_index(snapshot, quires, stamp); });
}

}  // namespace codex::units
