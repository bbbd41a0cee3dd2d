#include "lsp/session.h"

#include <algorithm>

namespace codex::lsp {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// SourceText refuses a text that holds NUL, and later edits would then have nothing to apply to.
/// SUB is as wide in every encoding.
std::string editable_text(const Json& json) {
  auto text = json.get<std::string>();
  std::replace(text.begin(), text.end(), '\0', '\x1a');
  return text;
}

int64_t version_in(const Json& identifier) {
  const Json& version = find_at(identifier, "/version");
  return version.is_number_integer() ? version.get<int64_t>() : 0;
}

bool is_start(const Json& position) { return position.at("line") == 0 && position.at("character") == 0; }

}  // namespace

void Session::initialize(const Json& params) {
  client_ = std::make_shared<Client>(Client::from_initialize(params));
  std::vector<FileId> folders;
  for (const Json& folder : find_at(params, "/workspaceFolders"))
    folders.push_back(context().file_of(folder.at("uri")));
  const Json& root = find_at(params, "/rootUri");
  if (folders.empty() && root.is_string()) folders.push_back(context().file_of(root));
  database.set_folders(std::move(folders));
}

void Session::open(const Json& params) {
  const Json& opened = params.at("textDocument");
  replace_text(context().file_of(opened.at("uri")), {opened.at("uri"), version_in(opened)},
               opened.at("text"));
}

void Session::change(const Json& params) {
  const Json& identifier = params.at("textDocument");
  const FileId file = context().file_of(identifier.at("uri"));
  if (!documents_->contains(file))
    throw RequestError{ErrorCode::InvalidParams, file.path() + " is not open."};
  Document document = documents_->at(file);
  document.version = version_in(identifier);
  store(file, document);

  for (const Json& change : params.at("contentChanges")) {
    const Json& range = find_at(change, "/range");
    if (range.is_null()) {
      replace_text(file, document, change.at("text"));
      continue;
    }
    const auto before = database.snapshot().text(file);
    if (file.is_builtin() || before->fault() != SourceText::Fault::None) continue;
    const Span span = context().span_of(file, range);
    std::string text = editable_text(change.at("text"));
    if (is_start(range.at("start"))) {
      const bool keeps_mark = documents_->at(file).has_bom && is_start(range.at("end"));
      const bool adds_mark = text.starts_with(kByteOrderMark);
      if (adds_mark) text.erase(0, kByteOrderMark.size());
      document.has_bom = keeps_mark || adds_mark;
      store(file, document);
    }
    database.set_overlay(file, before->edited(span, text));
  }
}

void Session::close(const Json& params) {
  const FileId file = context().file_of(params.at("textDocument").at("uri"));
  auto documents = std::make_shared<Documents>(*documents_);
  documents->erase(file);
  documents_ = std::move(documents);
  database.remove_overlay(file);
}

void Session::replace_text(FileId file, Document document, const Json& text) {
  std::string whole = editable_text(text);
  document.has_bom = whole.starts_with(kByteOrderMark);
  document.has_crlf = whole.find("\r\n") != std::string::npos;
  store(file, std::move(document));
  if (!file.is_builtin()) database.set_overlay(file, std::move(whole));
}

void Session::store(FileId file, Document document) {
  auto documents = std::make_shared<Documents>(*documents_);
  document.touched = ++touches_;
  (*documents)[file] = std::move(document);
  documents_ = std::move(documents);
}

void Session::change_folders(const Json& params) {
  std::vector<FileId> folders = database.snapshot().inputs().folders;
  for (const Json& removed : find_at(params, "/event/removed"))
    std::erase(folders, context().file_of(removed.at("uri")));
  for (const Json& added : find_at(params, "/event/added"))
    folders.push_back(context().file_of(added.at("uri")));
  database.set_folders(std::move(folders));
}

void Session::pick_program(const Json& params) {
  const Json& program = find_at(params, "/program");
  database.pick_program(context().file_of(params.at("textDocument").at("uri")),
                        program.is_null() ? FileId{} : context().file_of(program));
}

bool Session::update_settings(const Json& settings) {
  auto client = std::make_shared<Client>(*client_);
  client->settings.update(settings);
  if (client->settings == client_->settings) return false;
  client_ = std::move(client);
  return true;
}

}  // namespace codex::lsp
