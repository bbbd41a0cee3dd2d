#include <algorithm>

#include "syntax/lines.h"
#include "syntax/splitter.h"
#include "units/index.h"
#include "units/rows.h"

namespace codex::units {
namespace {

constexpr db::Query kSkim("skim");

bool is_word_byte(char byte) { return syntax::is_letter(byte) || syntax::is_digit(byte) || byte == '-'; }

bool is_capitalized(std::string_view word) { return !word.empty() && syntax::is_capital(word[0]); }

/// Removes the word at the start of `line`, and the spaces after it.
std::string_view take_word(std::string_view& line) {
  const std::string_view word =
      line.substr(0, std::find_if_not(line.begin(), line.end(), is_word_byte) - line.begin());
  line.remove_prefix(std::min(line.find_first_not_of(' ', word.size()), line.size()));
  return word;
}

class Skimmer {
 public:
  Skim skim;

  void read(std::string_view line) {
    const size_t indent = line.find_first_not_of(' ');
    if (indent == 1 || indent == std::string_view::npos) return;
    line.remove_prefix(indent);
    if (line.starts_with('|')) return add_constructors(line);
    if (indent > 2 && !in_declaration_) return;

    std::string_view word = take_word(line);
    if (word == "cites") return add_cite(line);
    if (indent <= 2) in_declaration_ = is_capitalized(word) || word == "effect" || word == "class";
    // Whatever words lead a name, as `mutable` or `bounded none` do, the name is the last before its
    // punctuation.
    while (indent <= 2 && !line.empty() && is_word_byte(line[0]) && !is_capitalized(word))
      word = take_word(line);
    if (indent == 0 && line.starts_with(':') && (word == "Chapter" || word == "Section")) return;
    add(word);
    skim.has_opening |= indent <= 2 && word == "opening";
    if (is_capitalized(word) && line.find('=') != std::string_view::npos)
      add_constructors(line.substr(line.find('=')));
  }

 private:
  void add(std::string_view word) {
    if (word.empty() || word == last_) return;
    skim.words.append(word).push_back('\n');
    last_ = word;
  }

  /// The capitalized word after each `=` or `|`.
  void add_constructors(std::string_view line) {
    for (size_t at = 0; at != std::string_view::npos; at = line.find('|', at + 1)) {
      std::string_view rest = trimmed(line.substr(at + 1));
      if (is_capitalized(rest)) add(take_word(rest));
    }
  }

  void add_cite(std::string_view line) {
    const std::string_view quire = take_word(line);
    if (take_word(line) != "chapter") return;
    const std::string_view chapter = trimmed(line.substr(0, line.find('(')));
    skim.cites.emplace_back(quire, chapter);
  }

  /// Under a type, effect or class, whose deeper lines declare names too.
  bool in_declaration_ = true;
  std::string_view last_;
};

}  // namespace

std::shared_ptr<const Skim> skim(const db::Snapshot& snapshot, FileId file) {
  const auto source = snapshot.text(file);
  return snapshot.memos().get<Skim>(kSkim, file.index, source->version(), [&] {
    Skimmer skimmer;
    for (uint32_t line = 0; line < source->line_count(); ++line) {
      const std::string_view text = source->slice(source->line_span(line));
      if (text.starts_with(syntax::kQuotedWorks)) break;
      skimmer.read(text);
    }
    return std::move(skimmer.skim);
  });
}

}  // namespace codex::units
