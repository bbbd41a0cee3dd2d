#include <doctest/doctest.h>

#include <atomic>
#include <random>
#include <thread>

#include "base/fuel.h"
#include "base/threads.h"
#include "incremental/answers.h"

namespace codex::test {
namespace {

/// Edits the sample at random, and often takes an edit back so that the code does not stay broken.
class RandomEditor {
 public:
  explicit RandomEditor(uint32_t seed) : random_(seed) {}

  void edit() {
    if (!undos_.empty() && below(5) < 3) {
      workspace.edit(undos_.back().span, undos_.back().text, undos_.back().path);
      undos_.pop_back();
      return;
    }
    static const std::vector<std::pair<std::string, std::string>> swaps = {
        {"poke-32 row (x * 4) 7", "row"},     {"alloc-bytes 64", "uefi-read-key"},
        {"n * 2", "peek-byte n 0"},           {"n + 1", "show n"},
        {"(double 3)", "(where-is [])"},      {"count : Integer", "count : Text"},
        {"  opening", "  closing"},           {"Integer -> Integer", "Integer -> [Console] Integer"},
        {"| Dot ", "| Dot | Line "},          {"f (f n)", "n"},
        {"  cites Art chapter Shapes\n", ""}, {"Section: Entry", "Chapter: Entry"}};
    static const std::vector<std::string> scraps = {
        "", " ", "\n", "\n  ", "(", "\"", "end", "1", " when ", "\n Prose.\n", "  double : Text\n"};
    const std::string& path = sample_paths()[below(2)];
    const std::string text = workspace.text(path);
    auto [old_text, new_text] = swaps[below(swaps.size())];
    size_t begin = text.find(old_text);
    if (begin == std::string::npos) {
      begin = below(text.size());
      old_text = text.substr(begin, below(6));
      new_text = scraps[below(scraps.size())];
    }
    const auto span_of = [&](const std::string& part) {
      return Span{0, static_cast<uint32_t>(part.size())}.shifted(static_cast<uint32_t>(begin));
    };
    workspace.edit(span_of(old_text), new_text, path);
    undos_.push_back({path, span_of(new_text), old_text});
  }

  size_t below(size_t limit) { return random_() % limit; }

  Workspace workspace = sample_workspace();

 private:
  struct Undo {
    std::string path;
    Span span;
    std::string text;
  };

  std::mt19937 random_;
  std::vector<Undo> undos_;
};

}  // namespace

TEST_CASE("after seeded random edits every answer equals that of a fresh start") {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    RandomEditor editor(seed);
    for (int round = 0; round < 60; ++round) {
      editor.edit();
      if (round % 25 == 24) editor.workspace.snapshot().memos().sweep();
      INFO("seed ", seed, ", round ", round, "\n", editor.workspace.text(),
           editor.workspace.text("art/Shapes.codex"));
      REQUIRE(all_answers(editor.workspace.snapshot()) == fresh_answers(editor.workspace));
    }
  }
}

TEST_CASE("work on an older snapshot that races with an edit, or is cancelled, spoils no answer") {
  RandomEditor editor(9);
  for (int round = 0; round < 40; ++round) {
    editor.edit();
    std::atomic<bool> cancelled{false};
    Thread overtaken([&cancelled, snapshot = editor.workspace.snapshot()] {
      const CancelScope scope(&cancelled);
      try {
        all_answers(snapshot);
      } catch (const Cancelled&) {
      }
    });
    std::this_thread::sleep_for(std::chrono::microseconds(editor.below(2000)));
    cancelled = round % 2 == 0;
    editor.edit();
    CAPTURE(round);
    REQUIRE(all_answers(editor.workspace.snapshot()) == fresh_answers(editor.workspace));
  }
}

TEST_CASE("the number of threads changes no answer") {
  const unsigned usual = parallelism();
  const Workspace workspace = sample_workspace();
  set_parallelism(1);
  const std::string alone = fresh_answers(workspace);
  set_parallelism(8);
  CHECK(fresh_answers(workspace) == alone);
  set_parallelism(usual);
}

}  // namespace codex::test
