// All that a keystroke runs: the checker, lowering, threading and the emitter.
#include "fuzz/fuzz.h"
#include "ide/file_findings.h"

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
}
