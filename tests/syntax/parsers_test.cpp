#include "syntax/parsers.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "syntax/lines.h"
#include "syntax/parse.h"
#include "syntax/splitter.h"

namespace codex::syntax {
namespace {

bool same_node(const ConcreteNode& a, const ConcreteNode& b) {
  return a.rule == b.rule && a.span == b.span && a.after == b.after;
}

/// Gives whether the quick parser took the text.
bool check_agreement(const std::string& text) {
  CAPTURE(text);
  const std::optional<ConcreteTree> clean = parse_clean(text);
  if (!clean) return false;
  const ConcreteTree recovered = parse_recovering(text);
  CHECK(!recovered.first_error);
  CHECK(std::ranges::equal(clean->nodes, recovered.nodes, same_node));
  return true;
}

}  // namespace

TEST_CASE("both parsers give one tree for the sample, its items, and damaged items") {
  const std::string sample = test::read("grammar/test/sample.codex");
  CHECK(check_agreement(sample));
  std::mt19937 random(1);
  Splitter splitter(sample, 0);
  while (const std::optional<Span> span = splitter.next()) {
    const std::string item(slice(sample, *span));
    CHECK(check_agreement(item));
    if (std::ranges::any_of(item, [](char byte) { return (byte & 0x80) != 0; })) continue;
    for (size_t end = 1; end < item.size(); ++end) {
      check_agreement(item.substr(0, end));
      check_agreement(std::string(item).erase(end, random() % 6));
    }
  }
}

TEST_CASE("columns count characters, not bytes") {
  CHECK(check_agreement("  f (n) = when \"éé\" is \"a\" -> 1\n                    is otherwise -> 2"));
}

TEST_CASE("an error or great depth is left to tree-sitter's runtime") {
  CHECK(!parse_clean("  f = 1 )"));
  CHECK(!parse_clean("  f = " + std::string(kMaxNesting, '(') + "1" + std::string(kMaxNesting, ')')));
}

}  // namespace codex::syntax
