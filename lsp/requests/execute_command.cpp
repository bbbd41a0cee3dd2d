#include <cctype>

#include "ide/definition_facts.h"
#include "ide/lane_columns.h"
#include "ide/preview.h"
#include "ide/unit_page.h"
#include "ide/unit_status.h"
#include "lsp/cache_folder.h"
#include "lsp/request.h"
#include "lsp/requests/commands.h"
#include "lsp/uri.h"

namespace codex::lsp::requests {
namespace {

struct Page {
  std::string subject;
  std::string_view suffix;
  std::string_view language;
  std::string text;
};

[[noreturn]] void fail_outside_definition() {
  throw RequestError{ErrorCode::RequestFailed, "The cursor is not in a definition."};
}

Page preview_page(const ide::UnitView& view, uint32_t offset, bool round_trip) {
  const std::optional<ide::Preview> preview = ide::preview(view, offset, {.round_trip = round_trip});
  if (!preview) fail_outside_definition();
  const std::string warning =
      preview->stale
          ? ide::remark(preview->language, "The code has errors. This is its last good text.") + '\n'
          : "";
  return {preview->title, round_trip ? ".round-trip.codex" : ".roc", preview->language,
          warning + preview->text};
}

std::string lanes_text(const Request& request, const ide::UnitView& view) {
  if (!view.program.opening) return view.unit->name + " has no opening, so there is nothing to run.\n";
  if (ide::unit_status(view).errors > 0) return view.unit->name + " has errors, so it cannot run.\n";
  ide::LaneOptions options = ide::LaneOptions::for_editor();
  options.roc = request.settings().roc_path;
  const ide::Verification verification = ide::run_lanes(view, options);
  return ide::describe(verification, false) + ide::lane_columns(verification);
}

Page page_for(const Request& request, const std::string& command, const ide::UnitView& view,
              uint32_t offset) {
  if (command == kShowRoc.name) return preview_page(view, offset, false);
  if (command == kShowRoundTrip.name) return preview_page(view, offset, true);
  if (command == kVerify.name) return {view.unit->name, ".lanes.txt", "plaintext", lanes_text(request, view)};
  if (command == kShowUnit.name) return {view.unit->name, ".unit.txt", "plaintext", ide::unit_page(view)};
  if (command != kExplainThreading.name)
    throw RequestError{ErrorCode::InvalidParams, "There is no command " + command + "."};
  const core::Definition* definition = view.definition_at(offset);
  if (definition == nullptr) fail_outside_definition();
  return {definition->name().text(), ".threading.txt", "plaintext",
          ide::explain_threading(view, *definition)};
}

/// The subject is the user's text, so only its harmless bytes reach a path.
std::string file_name(const Page& page) {
  constexpr size_t kLongest = 80;
  std::string name = page.subject.substr(0, kLongest);
  for (char& letter : name) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-') letter = '_';
  }
  return name.append(page.suffix);
}

}  // namespace

Json execute_command(const Request& request) {
  const Json& argument = request.params.at("arguments").at(0);
  const FileId file = request.file_of(argument.at("uri"));
  const Page page = page_for(request, request.params.at("command"), {request.snapshot, file},
                             request.offset_of(file, argument.at("position")));

  std::string uri = "codex-preview:/" + file_name(page);
  if (!request.client->is_ours()) {
    const FileId written = write_page(file, file_name(page), page.text);
    uri = uri_of_file(written);
    if (request.client->supports("/window/showDocument/support")) {
      request.ask_client("window/showDocument", {{"uri", uri}, {"takeFocus", true}});
    } else {
      constexpr int kInfo = 3;
      request.ask_client("window/showMessageRequest",
                         {{"type", kInfo}, {"message", "The page is in " + written.path()}});
    }
  }
  return {{"uri", uri}, {"languageId", page.language}, {"text", page.text}};
}

}  // namespace codex::lsp::requests
