// The yardstick: prints the seconds that tree-sitter alone takes to parse the files whole, and then to parse
// the largest again after one edit in its middle.
#include <fmt/core.h>
#include <tree_sitter/api.h>

#include <chrono>
#include <span>
#include <string>

#include "db/snapshot.h"
#include "syntax/parsers.h"

namespace {

TSTree* timed_parse(TSParser* parser, const TSTree* old, const std::string& text, double& seconds) {
  const auto start = std::chrono::steady_clock::now();
  TSTree* tree = ts_parser_parse_string(parser, old, text.data(), static_cast<uint32_t>(text.size()));
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return tree;
}

}  // namespace

int main(int argc, char** argv) {
  const codex::db::Database database;
  TSParser* parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_codex());
  double cold = 0;
  auto largest = codex::SourceText::from_bytes("");
  TSTree* largest_tree = nullptr;
  for (const char* path : std::span(argv + 1, argv + argc)) {
    const auto source = database.snapshot().text(codex::FileId::of(path));
    TSTree* tree = timed_parse(parser, nullptr, source->text(), cold);
    if (source->text().size() >= largest->text().size()) {
      largest = source;
      std::swap(tree, largest_tree);
    }
    ts_tree_delete(tree);
  }
  if (largest_tree == nullptr) return 2;

  const uint32_t line = largest->line_count() / 2;
  const codex::Span span = largest->line_span(line);
  const TSPoint point{line, span.size()};
  const TSInputEdit edit{span.end, span.end, span.end + 1, point, point, {line, span.size() + 1}};
  ts_tree_edit(largest_tree, &edit);
  double again = 0;
  ts_tree_delete(
      timed_parse(parser, largest_tree, largest->edited({span.end, span.end}, " ")->text(), again));
  ts_tree_delete(largest_tree);
  ts_parser_delete(parser);
  fmt::print("{} {}\n", cold, again);
}
