#include "units/supplying_program.h"

#include <algorithm>

#include "units/file_summary.h"
#include "units/index.h"
#include "units/layout.h"
#include "units/missing_names.h"

namespace codex::units {
namespace {

constexpr db::Query kProgramsSupplying("programs-supplying");

/// For each of the programs, whether it declares the name. Only a file that one of them reaches is parsed.
std::vector<bool> supply(const db::Snapshot& snapshot, const Index& index,
                         const std::vector<uint32_t>& programs, Name name) {
  std::vector<bool> supplied(programs.size());
  for (const FileId supplier : index.may_declare(snapshot, name.text())) {
    const std::vector<bool> reaches = index.reaching({supplier});
    if (std::ranges::none_of(programs, [&](uint32_t at) { return reaches[at]; })) continue;
    if (std::ranges::count(summarize(snapshot, supplier)->symbols, name, &Symbol::name) == 0) continue;
    for (size_t one = 0; one < programs.size(); ++one)
      supplied[one] = supplied[one] || reaches[programs[one]];
  }
  return supplied;
}

}  // namespace

FileId supplying_program(const Unit& alone, FileId file) {
  const db::Snapshot& snapshot = alone.snapshot;
  const auto quires = quires_in(snapshot, parent_of(file));
  if ((!quires->checkout && !quires->home) || summarize(snapshot, file)->has_opening) return {};
  const std::vector<Name> names = missing_names(alone);
  if (names.empty()) return {};
  const auto index = index_of(snapshot, *quires);
  const std::vector<uint32_t> programs = index->programs_reaching(file);
  if (programs.empty()) return {};

  Fingerprint stamp = index->stamp;
  for (const auto& [open, text] : snapshot.inputs().overlays) {
    if (open != file && index->positions.contains(open))
      stamp += mix(open.index, summarize(snapshot, open)->names);
  }
  std::vector<size_t> counts(programs.size());
  for (const Name name : names) {
    // By name, so that a keystroke looks only for the one being typed.
    const auto supplied =
        snapshot.memos().get<std::vector<bool>>(kProgramsSupplying, mix(file.index, name.index), stamp,
                                                [&] { return supply(snapshot, *index, programs, name); });
    for (size_t one = 0; one < programs.size(); ++one) counts[one] += (*supplied)[one] ? 1 : 0;
  }
  const auto best = std::max_element(counts.begin(), counts.end());
  return *best > 0 ? index->files[programs[best - counts.begin()]] : FileId{};
}

}  // namespace codex::units
