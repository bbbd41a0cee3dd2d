#include "ide/cite_completion.h"

#include <algorithm>

#include "ide/draft.h"
#include "ide/matching.h"
#include "units/file_summary.h"
#include "units/layout.h"
#include "units/quires.h"

namespace codex::ide {

std::optional<Completions> complete_cite(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Typing typing(*snapshot.text(file), offset);
  const std::vector<std::string_view> words = units::split(typing.line_before, ' ');
  if (words.empty() || words[0] != "cites") return std::nullopt;

  Completions completions{{typing.word.begin, offset}};
  const auto offer = [&](std::string_view label, NameKind kind) {
    const auto is_same = [&](const Completion& other) { return other.label == label; };
    if (match(label, typing.typed) == Match::None ||
        std::any_of(completions.items.begin(), completions.items.end(), is_same))
      return;
    completions.items.push_back({std::string(label), kind});
  };
  const auto quires = units::quires_in(snapshot, units::parent_of(file));
  if (words.size() == 1) {
    for (const units::Quire& quire : quires->all) offer(quire.name, NameKind::Quire);
    for (const units::BuiltInChapter& chapter : units::built_in_chapters())
      offer(chapter.quire, NameKind::Quire);
  } else if (words.size() == 2) {
    offer("chapter", NameKind::Keyword);
  } else if (words.size() == 3) {
    if (const units::Quire* quire = quires->find(words[1])) {
      for (const FileId chapter : units::chapters_of(snapshot, *quire)->files)
        offer(units::stem_of(chapter), NameKind::Chapter);
    }
    for (const units::BuiltInChapter& chapter : units::built_in_chapters()) {
      if (units::folded(chapter.quire) == units::folded(words[1]))
        offer(units::stem_of(chapter.file), NameKind::Chapter);
    }
  } else if (typing.line_before.find('(') != std::string_view::npos) {
    const std::string_view named = typing.line_before.substr(words[3].data() - typing.line_before.data());
    const std::string_view chapter = named.substr(0, named.find('('));
    const units::Quire* quire = quires->find(words[1]);
    FileId cited = quire != nullptr ? units::chapters_of(snapshot, *quire)->find(chapter) : FileId{};
    if (!cited) cited = units::built_in_chapter(words[1], chapter);
    if (!cited) return completions;
    const auto parsed = syntax::parse_file(snapshot, cited);
    const auto summary = units::summarize(snapshot, *parsed);
    for (const units::Symbol& symbol : summary->symbols)
      offer(symbol.name.text(), kind_of(symbol, parsed->find(symbol.item)));
  }
  std::sort(completions.items.begin(), completions.items.end(),
            [](const auto& a, const auto& b) { return a.label < b.label; });
  return completions;
}

}  // namespace codex::ide
