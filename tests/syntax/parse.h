#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "base/codes.h"
#include "base/format.h"
#include "db/snapshot.h"
#include "syntax/parsed_file.h"

namespace codex::test {

inline FileId the_file() { return FileId::of("/syntax/main.codex"); }

inline std::shared_ptr<const syntax::ParsedFile> parse(std::string text) {
  db::Database database;
  database.set_overlay(the_file(), std::move(text));
  return syntax::parse_file(database.snapshot(), the_file());
}

/// A line for each diagnostic: `line:column code message`.
inline std::string report(const syntax::ParsedFile& parsed) {
  std::string lines;
  for (const Diagnostic& diagnostic : parsed.diagnostics()) {
    const Site& site = diagnostic.site;
    const uint32_t offset = site.span.begin + (site.item ? parsed.find(site.item)->offset : 0);
    const Position at = parsed.source->position_of(offset, ColumnUnit::CodePoint);
    lines +=
        fmt::format("{}:{} {} {}\n", at.line + 1, at.column + 1, id_of(diagnostic.code), diagnostic.message);
  }
  return lines;
}

inline std::string read(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace codex::test
