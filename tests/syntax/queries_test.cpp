#include <doctest/doctest.h>
#include <tree_sitter/api.h>

#include "syntax/parse.h"
#include "syntax/parsers.h"

namespace codex::syntax {
namespace {

TEST_CASE("each query fits the grammar") {
  for (const char* path : {"grammar/queries/highlights.scm", "grammar/queries/folds.scm"}) {
    const std::string text = test::read(path);
    uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    TSQuery* query =
        ts_query_new(tree_sitter_codex(), text.data(), static_cast<uint32_t>(text.size()), &offset, &error);
    REQUIRE_MESSAGE(query != nullptr, fmt::format("{} fails at `{}`", path, text.substr(offset, 40)));
    CHECK(ts_query_capture_count(query) > 0);
    ts_query_delete(query);
  }
}

}  // namespace
}  // namespace codex::syntax
