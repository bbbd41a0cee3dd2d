// Users' queries name the grammar's nodes and fields, so none may go. A release adds its new ones to the
// list.
#include <doctest/doctest.h>
#include <tree_sitter/api.h>

#include <fstream>
#include <iterator>
#include <set>
#include <string>

#include "syntax/parsers.h"

TEST_CASE("the grammar has each node and field of grammar-names.txt") {
  const TSLanguage* language = tree_sitter_codex();
  std::set<std::string> names;
  for (uint32_t index = 0; index < ts_language_symbol_count(language); ++index) {
    const auto symbol = static_cast<TSSymbol>(index);
    if (ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular) {
      names.insert(ts_language_symbol_name(language, symbol));
    }
  }
  for (uint32_t field = 1; field <= ts_language_field_count(language); ++field) {
    names.insert(ts_language_field_name_for_id(language, static_cast<TSFieldId>(field)) + std::string(":"));
  }

  std::ifstream list("tests/compatibility/grammar-names.txt");
  const std::set<std::string> promised(std::istream_iterator<std::string>(list), {});
  REQUIRE(!promised.empty());
  for (const std::string& name : promised) CHECK_MESSAGE(names.contains(name), "gone: ", name);
}
