#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "db/snapshot.h"
#include "units/unit.h"

namespace codex::test {

/// Files that exist only in memory. Paths are relative to a folder of their own, unless absolute.
class Workspace {
 public:
  static constexpr std::string_view kMain = "main.codex";

  Workspace();
  /// With one file, `main.codex`.
  explicit Workspace(std::string main_text);

  static FileId file(std::string_view path = kMain);

  FileId write(std::string_view path, std::string text);
  /// Replaces a span as an editor would, so that the incremental paths run.
  void edit(Span span, std::string_view replacement, std::string_view path = kMain);
  /// The same for the first `old_text`.
  void replace(std::string_view old_text, std::string_view replacement, std::string_view path = kMain);

  db::Database& database() { return database_; }
  const db::Snapshot& snapshot() const { return database_.snapshot(); }
  std::string text(std::string_view path = kMain) const { return snapshot().text(file(path))->text(); }
  /// Of the first `needle`. Like `definition`, it throws if there is none.
  uint32_t offset(std::string_view needle, std::string_view path = kMain) const;
  std::shared_ptr<const units::Unit> unit(std::string_view path = kMain) const;
  /// The first item of that name that is no header or cite.
  DefId definition(std::string_view name, std::string_view path = kMain) const;

  Diagnostics diagnostics(std::string_view path = kMain) const;
  /// In source order, with spaces between: "CDX2001 CDX3002".
  std::string codes(std::string_view path = kMain) const;
  /// A line `line:column code message` for each diagnostic, so a clean file gives "".
  std::string report(std::string_view path = kMain) const;
  /// The text with the fix's edits to that file made.
  std::string fixed(const Fix& fix, std::string_view path = kMain) const;

  uint64_t runs(std::string_view query) const { return snapshot().memos().runs(query); }

 private:
  db::Database database_;
};

}  // namespace codex::test
