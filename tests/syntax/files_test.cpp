#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "support/corpus.h"
#include "syntax/concrete.h"
#include "syntax/parse.h"

namespace codex::syntax {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> codex_files(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".codex") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::string sample() { return test::read("grammar/test/sample.codex"); }

/// Every node under the root, without what only a whole file holds.
void append_nodes(std::string& out, std::string_view text, uint32_t offset) {
  const ConcreteTree tree = parse_concrete(text);
  CHECK(!tree.first_error);
  for (size_t index = 1; index < tree.nodes.size(); ++index) {
    const ConcreteNode& node = tree.nodes[index];
    if (node.rule == Rule::StrayLine) continue;
    out +=
        fmt::format("{} {} {}\n", static_cast<int>(node.rule), node.span.begin + offset, node.after - index);
  }
}

void check_valid(const fs::path& path) {
  CAPTURE(path);
  const auto parsed = test::parse(test::read(path));
  CHECK_MESSAGE(!has_errors(parsed->diagnostics()), test::report(*parsed));
  std::string whole;
  std::string by_item;
  append_nodes(whole, parsed->source->text(), 0);
  for (const PlacedItem& placed : parsed->items) append_nodes(by_item, placed.item->text, placed.offset);
  CHECK((whole == by_item));
}

std::string digest(const ParsedFile& parsed) {
  std::string text = fmt::format("{} {} {}\n", parsed.interface, parsed.code, parsed.quoted_works.begin);
  for (const PlacedItem& placed : parsed.items) {
    REQUIRE(parsed.find(placed.id) == &placed);
    text += fmt::format("{} {}\n", placed.id.index, placed.offset);
  }
  return text + test::report(parsed);
}

/// A file under edits.
struct Document {
  explicit Document(std::string text) { database.set_overlay(test::the_file(), std::move(text)); }

  const std::string& text() const { return database.snapshot().text(test::the_file())->text(); }
  std::shared_ptr<const ParsedFile> parsed() const {
    return parse_file(database.snapshot(), test::the_file());
  }
  uint64_t items_parsed() const { return database.snapshot().memos().runs("parse-item"); }
  void edit(Span span, std::string_view replacement) {
    database.set_overlay(test::the_file(),
                         database.snapshot().text(test::the_file())->edited(span, replacement));
  }
  void insert_before(std::string_view needle, std::string_view inserted) {
    const auto at = static_cast<uint32_t>(text().find(needle));
    edit({at, at}, inserted);
  }

  db::Database database;
};

TEST_CASE("our own files parse clean, whole and item by item alike") {
  check_valid("grammar/test/sample.codex");
  for (const fs::path& path : codex_files("analysis")) check_valid(path);
}

TEST_CASE("so does the corpus") {
  if (!test::has_corpus("parsing")) return;
  for (const fs::path& path : codex_files(test::kValidCorpus)) check_valid(path);
}

TEST_CASE("the way a file was saved changes nothing") {
  const auto clean = test::parse(sample());
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : sample())
    saved += letter == '\n' ? std::string(" \t\r\n") : std::string(1, letter);
  saved.resize(saved.size() - 2);
  const auto untidy = test::parse(saved);
  CHECK(test::report(*untidy) == "");
  CHECK(untidy->interface == clean->interface);
  REQUIRE(untidy->items.size() == clean->items.size());
  for (size_t index = 0; index < clean->items.size(); ++index) {
    CHECK(untidy->items[index].item->nodes.size() == clean->items[index].item->nodes.size());
  }
}

TEST_CASE("an edit parses only the item that it is in") {
  Document document(sample());
  const auto first = document.parsed();
  const uint64_t cold = document.items_parsed();
  document.insert_before(" A shape", " More prose.\n");
  CHECK(document.parsed()->code == first->code);
  CHECK(document.items_parsed() == cold);
  document.insert_before("side * side", "1 + ");
  CHECK(document.parsed()->code != first->code);
  CHECK(document.parsed()->interface == first->interface);
  CHECK(document.items_parsed() == cold + 1);
}

TEST_CASE("after random edits a file is as if parsed afresh, with one error an item at most") {
  const std::vector<std::string> pieces = {"",
                                           "\n",
                                           "\n  ",
                                           "\n ",
                                           " ",
                                           "(",
                                           ")",
                                           "[",
                                           "{",
                                           "\"",
                                           " end",
                                           " act",
                                           " is ",
                                           " = ",
                                           " :",
                                           "let ",
                                           " in",
                                           " if ",
                                           " | ",
                                           "x.",
                                           ",",
                                           " ->",
                                           "\n  g = 1\n",
                                           "\nChapter: B\n",
                                           "\n%%QUOTED-WORKS%%\n"};
  std::mt19937 random(7);
  for (int round = 0; round < 30; ++round) {
    Document document(sample());
    for (int step = 0; step < 8; ++step) {
      const auto size = static_cast<uint32_t>(document.text().size());
      const auto at = static_cast<uint32_t>(random() % size);
      document.edit({at, std::min(size, at + static_cast<uint32_t>(random() % 3 == 0 ? random() % 40 : 0))},
                    pieces[random() % pieces.size()]);
      if (random() % 4 == 0) continue;
      CAPTURE(document.text());
      REQUIRE(digest(*document.parsed()) == digest(*test::parse(document.text())));
      for (const PlacedItem& placed : document.parsed()->items) {
        const Diagnostics& found = placed.item->diagnostics;
        REQUIRE(std::count_if(found.begin(), found.end(), [](const Diagnostic& each) {
                  return each.code == Code::ExpectedTokenKind;
                }) <= 1);
      }
    }
  }
}

TEST_CASE("text that stops anywhere has a tree without errors") {
  const auto parsed = test::parse(sample());
  for (const PlacedItem& placed : parsed->items) {
    for (const ConcreteNode& node : parse_concrete(placed.item->text).nodes) {
      const std::string start = placed.item->text.substr(0, node.span.end);
      CAPTURE(start);
      CHECK(!parse_concrete(start).first_error);
    }
  }
}

TEST_CASE("the prose above an item") {
  const auto parsed = test::parse(
      "Chapter: C\n\n About C.\n\n About f,\n twice.\n  f = 1\n\n One.\n\n Two.\n\n  g = 2\n  h = 3");
  CHECK(parsed->prose_above(parsed->items[1]) == "About f,\ntwice.");
  CHECK(parsed->prose_above(parsed->items[2]) == "One.\n\nTwo.");
  CHECK(parsed->prose_above(parsed->items[3]) == "");
}

}  // namespace
}  // namespace codex::syntax
