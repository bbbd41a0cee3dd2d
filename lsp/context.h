#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/span.h"
#include "db/snapshot.h"
#include "lsp/client.h"

namespace codex::lsp {

struct Document {
  /// As the client spells it.
  std::string uri;
  int64_t version = 0;
  /// Rises with each opening or edit of any document.
  uint64_t touched = 0;
  /// The client's text starts with a byte-order mark, which ours lacks.
  bool has_bom = false;
  /// Its lines end in CRLF, so those that we add must too.
  bool has_crlf = false;
};

using Documents = std::unordered_map<FileId, Document>;

struct TextEdit {
  Location location;
  std::string text;
};

/// The server's state at one moment, and the way between its terms and LSP's. Immutable and cheap to copy.
/// A JSON value of the wrong shape throws, and the request then fails with InvalidParams.
struct Context {
  db::Snapshot snapshot;
  std::shared_ptr<const Client> client;
  std::shared_ptr<const Documents> documents;

  const Settings& settings() const { return client->settings; }
  /// Null unless the file is open.
  const Document* document(FileId file) const;

  FileId file_of(const Json& uri) const;
  /// Both clamp to the line and to the text.
  uint32_t offset_of(FileId file, const Json& position) const;
  Span span_of(FileId file, const Json& range) const;

  std::string uri(FileId file) const;
  Position position_of(FileId file, uint32_t offset) const;
  Json position(FileId file, uint32_t offset) const;
  Json range(const Location& location) const;
  /// In a text that is no file, as a preview's.
  Json range(const SourceText& text, Span span) const;
  Json location(const Location& location) const;
  Json text_edit(const TextEdit& edit) const;
  /// With the documents' versions, if the client takes them.
  Json workspace_edit(const std::vector<TextEdit>& edits) const;

 private:
  /// The columns of a byte-order mark on that line.
  uint32_t mark_width(FileId file, uint32_t line) const;
};

}  // namespace codex::lsp
