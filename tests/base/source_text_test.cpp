#include "base/source_text.h"

#include <doctest/doctest.h>

#include <random>

namespace codex {

TEST_CASE("line endings and a byte-order mark leave the same text") {
  CHECK(SourceText::from_bytes("\xEF\xBB\xBFone\r\ntwo\rthree\n")->text() == "one\ntwo\nthree\n");
}

TEST_CASE("bytes that are not UTF-8 name their line") {
  const auto source = SourceText::from_bytes("fine\ncaf\xE9\n");
  CHECK(source->fault() == SourceText::Fault::NotUtf8);
  CHECK(source->cause().find("0xE9 on line 2") != std::string::npos);
}

TEST_CASE("columns count in the unit asked for, and clamp before the newline") {
  const auto source = SourceText::from_bytes("é😀x\nnext");
  CHECK(source->position_of(6, ColumnUnit::Utf8).column == 6);
  CHECK(source->position_of(6, ColumnUnit::Utf16).column == 3);
  CHECK(source->position_of(6, ColumnUnit::CodePoint).column == 2);
  CHECK(source->offset_of({0, 3}, ColumnUnit::Utf16) == 6);
  CHECK(source->offset_of({0, 99}, ColumnUnit::Utf16) == 7);
  CHECK(source->offset_of({9, 0}, ColumnUnit::Utf16) == 12);
}

TEST_CASE("an edited text has the lines of a fresh one") {
  std::mt19937 random(1);
  auto source = SourceText::from_bytes("a\nbb\n\nccc");
  for (int round = 0; round < 300; ++round) {
    const auto size = static_cast<uint32_t>(source->text().size());
    const auto begin = static_cast<uint32_t>(random() % (size + 1));
    const uint32_t end = std::min(size, begin + static_cast<uint32_t>(random() % 4));
    source = source->edited({begin, end}, std::string_view("x\r\ny\n").substr(random() % 6));
    const auto fresh = SourceText::from_bytes(source->text());
    REQUIRE(source->line_count() == fresh->line_count());
    for (uint32_t line = 0; line < fresh->line_count(); ++line) {
      REQUIRE(source->line_span(line) == fresh->line_span(line));
    }
  }
}

}  // namespace codex
