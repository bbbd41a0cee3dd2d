#include "lsp/context.h"

#include <algorithm>
#include <map>

#include "lsp/cache_folder.h"
#include "lsp/uri.h"

namespace codex::lsp {
namespace {

uint32_t count_at(const Json& json, const char* key) {
  return static_cast<uint32_t>(std::clamp<double>(json.at(key).get<double>(), 0, INT32_MAX));
}

Json position_json(Position position) {
  Json json = Json::object();
  json["line"] = position.line;
  json["character"] = position.column;
  return json;
}

Json range_json(Json start, Json end) {
  Json json = Json::object();
  json["start"] = std::move(start);
  json["end"] = std::move(end);
  return json;
}

}  // namespace

const Document* Context::document(FileId file) const {
  const auto found = documents->find(file);
  return found != documents->end() ? &found->second : nullptr;
}

uint32_t Context::mark_width(FileId file, uint32_t line) const {
  const Document* open = line == 0 ? document(file) : nullptr;
  if (open == nullptr || !open->has_bom) return 0;
  return client->columns == ColumnUnit::Utf8 ? 3 : 1;
}

FileId Context::file_of(const Json& uri) const { return original_of(file_of_uri(uri.get<std::string>())); }

uint32_t Context::offset_of(FileId file, const Json& position) const {
  const uint32_t line = count_at(position, "line");
  const uint32_t column = count_at(position, "character");
  return snapshot.text(file)->offset_of({line, column - std::min(column, mark_width(file, line))},
                                        client->columns);
}

Span Context::span_of(FileId file, const Json& range) const {
  const uint32_t start = offset_of(file, range.at("start"));
  const uint32_t end = offset_of(file, range.at("end"));
  return {std::min(start, end), std::max(start, end)};
}

std::string Context::uri(FileId file) const {
  if (const Document* open = document(file)) return open->uri;
  return uri_of_file(file.is_builtin() && !client->is_ours() ? copy_of_builtin(snapshot, file) : file);
}

Position Context::position_of(FileId file, uint32_t offset) const {
  const Position place = snapshot.text(file)->position_of(offset, client->columns);
  return {place.line, place.column + mark_width(file, place.line)};
}

Json Context::position(FileId file, uint32_t offset) const {
  return position_json(position_of(file, offset));
}

Json Context::range(const Location& location) const {
  return range_json(position(location.file, location.span.begin), position(location.file, location.span.end));
}

Json Context::range(const SourceText& text, Span span) const {
  return range_json(position_json(text.position_of(span.begin, client->columns)),
                    position_json(text.position_of(span.end, client->columns)));
}

Json Context::location(const Location& location) const {
  return {{"uri", uri(location.file)}, {"range", range(location)}};
}

Json Context::text_edit(const TextEdit& edit) const {
  const Document* open = document(edit.location.file);
  std::string text;
  for (const char byte : edit.text) {
    if (byte == '\n' && open != nullptr && open->has_crlf) text += '\r';
    text += byte;
  }
  return {{"range", range(edit.location)}, {"newText", text}};
}

Json Context::workspace_edit(const std::vector<TextEdit>& edits) const {
  std::map<std::string_view, Json> by_path;
  for (const TextEdit& edit : edits) by_path[edit.location.file.path()].push_back(text_edit(edit));

  const bool versioned = client->supports("/workspace/workspaceEdit/documentChanges");
  Json changes = versioned ? Json::array() : Json::object();
  for (auto& [path, file_edits] : by_path) {
    const FileId file = FileId::of(path);
    if (!versioned) {
      changes[uri(file)] = std::move(file_edits);
      continue;
    }
    const Document* open = document(file);
    const Json identifier = {{"uri", uri(file)}, {"version", open != nullptr ? Json(open->version) : Json()}};
    changes.push_back({{"textDocument", identifier}, {"edits", std::move(file_edits)}});
  }
  return {{versioned ? "documentChanges" : "changes", std::move(changes)}};
}

}  // namespace codex::lsp
