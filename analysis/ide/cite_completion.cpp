#include "ide/cite_completion.h"

#include <algorithm>

#include "ide/draft.h"
#include "ide/matching.h"
#include "units/file_summary.h"
#include "units/layout.h"
#include "units/recipe.h"
#include "units/rows.h"

namespace codex::ide {

std::vector<std::string> citable_quires(const db::Snapshot& snapshot, FileId file) {
  std::vector<std::string> names;
  const auto quires = units::quires_in(snapshot, units::parent_of(file));
  for (const units::Quire& quire : quires->all) names.push_back(quire.name);
  for (const units::BuiltInChapter& chapter : units::built_in_chapters()) names.emplace_back(chapter.quire);
  return names;
}

std::vector<CitableChapter> citable_chapters(const db::Snapshot& snapshot, FileId file,
                                             std::string_view quire) {
  std::vector<CitableChapter> chapters;
  const auto quires = units::quires_in(snapshot, units::parent_of(file));
  if (const units::Quire* known = quires->find(quire); known != nullptr && known->is_manifest) {
    // Its files are not named after their chapters.
    const auto manifest = units::manifest_recipe(snapshot, *known);
    for (const units::Ingredient& listed : manifest->files) {
      const auto summary = units::summarize(snapshot, listed.file);
      for (const units::ChapterHeader& header : summary->chapters)
        chapters.push_back({header.title.text(), listed.file});
    }
  } else if (known != nullptr) {
    const auto folder = units::chapters_of(snapshot, *known);
    for (const FileId one : folder->files) chapters.push_back({std::string(units::stem_of(one)), one});
  }
  const auto own = static_cast<ptrdiff_t>(chapters.size());
  for (const units::BuiltInChapter& built_in : units::built_in_chapters()) {
    const std::string name(units::stem_of(built_in.file));
    const bool is_replaced =
        std::ranges::count(chapters.begin(), chapters.begin() + own, name, &CitableChapter::name) > 0;
    if (!is_replaced && units::folded(built_in.quire) == units::folded(quire))
      chapters.push_back({name, built_in.file});
  }
  return chapters;
}

std::optional<Completions> complete_cite(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const auto source = snapshot.text(file);
  const Typing typing(*source, offset);
  const std::string_view line = typing.line_before;
  const std::vector<std::string_view> words = units::split(line, ' ');
  if (words.empty() || words[0] != "cites") return std::nullopt;

  Completions completions{{typing.word.begin, offset}};
  const auto offer = [&](std::string_view label, NameKind kind) {
    if (match(label, source->slice(completions.typed)) != Match::None)
      completions.items.push_back({std::string(label), kind});
  };
  // A chapter's name may have spaces.
  const std::string_view named = words.size() > 3 ? line.substr(words[3].data() - line.data()) : "";
  if (words.size() == 1) {
    for (const std::string& quire : citable_quires(snapshot, file)) offer(quire, NameKind::Quire);
  } else if (words.size() == 2) {
    offer("chapter", NameKind::Keyword);
  } else if (named.find('(') == std::string_view::npos) {
    completions.typed.begin -= static_cast<uint32_t>(named.size());
    for (const CitableChapter& chapter : citable_chapters(snapshot, file, words[1]))
      offer(chapter.name, NameKind::Chapter);
  } else {
    for (const CitableChapter& chapter : citable_chapters(snapshot, file, words[1])) {
      if (units::folded(chapter.name) != units::folded(named.substr(0, named.find('(')))) continue;
      const auto parsed = syntax::parse_file(snapshot, chapter.file);
      const auto summary = units::summarize(snapshot, *parsed);
      for (const units::Symbol& symbol : summary->symbols)
        offer(symbol.name.text(), kind_of(symbol, parsed->find(symbol.item)));
    }
  }
  std::vector<Completion>& items = completions.items;
  std::ranges::sort(items, {}, &Completion::label);
  items.erase(std::ranges::unique(items, {}, &Completion::label).begin(), items.end());
  return completions;
}

}  // namespace codex::ide
