// All that a keystroke and a preview run: the checker, lowering, threading, the emitter and the way back.
#include <algorithm>
#include <random>
#include <vector>

#include "fuzz/fuzz.h"
#include "ide/file_findings.h"
#include "ide/preview.h"

void codex::fuzz::try_input(const std::string& input) {
  // Kept between inputs, as in an editor, so that the built-in chapters are checked once.
  static db::Database database;
  constexpr size_t kMostMemos = 20'000;
  if (database.snapshot().memos().size() > kMostMemos) database = {};

  const FileId file = FileId::of("/fuzz/a.codex");
  database.set_overlay(file, input);
  const ide::UnitView view(database.snapshot(), file);
  std::vector<ide::Finding> findings = ide::checker_findings(*view.unit, file);
  ide::add_refusals(view, true, findings);
  for (const ide::Finding& finding : findings) {
    const auto& [place, span] = finding.location;
    require(span.begin <= span.end && span.end <= view.snapshot().text(place)->text().size(),
            "a finding lies in its file");
  }
  // One definition stands for all, since each preview plans the whole unit.
  const core::File* lowered = view.program.file(file);
  if (lowered == nullptr || lowered->definitions.empty()) return;
  const core::Definition& chosen = *lowered->definitions[input.size() % lowered->definitions.size()];
  for (const bool round_trip : {false, true})
    ide::preview(view, view.name_location(chosen).span.begin, {.round_trip = round_trip});
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

/// Changed bytes seldom get past the parser, so most turns put one word of the input in the place of another.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  constexpr std::string_view kGaps = " \n()[]{},";
  std::string text(data, data + size);
  std::vector<std::pair<size_t, size_t>> words;
  for (size_t at = text.find_first_not_of(kGaps); at != std::string::npos;) {
    const size_t end = std::min(text.find_first_of(kGaps, at), size);
    words.emplace_back(at, end - at);
    at = text.find_first_not_of(kGaps, end);
  }
  std::minstd_rand random(seed);
  if (words.empty() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  const auto [from, length] = words[random() % words.size()];
  const auto [to, old_length] = words[random() % words.size()];
  text.replace(to, old_length, text.substr(from, length));
  text.resize(std::min(text.size(), most));
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
