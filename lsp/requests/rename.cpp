#include "ide/rename.h"

#include "lsp/request.h"

namespace codex::lsp::requests {
namespace {

std::vector<Location> places_of(ide::Renaming renaming) {
  if (!renaming.refusal.empty()) throw RequestError{ErrorCode::RequestFailed, std::move(renaming.refusal)};
  return std::move(renaming.places);
}

}  // namespace

Json prepare_rename(const Request& request) {
  return request.range(
      places_of(ide::prepare_rename(request.snapshot, request.file(), request.offset())).front());
}

Json rename(const Request& request) {
  const auto name = request.params.at("newName").get<std::string>();
  std::vector<TextEdit> edits;
  for (const Location& place :
       places_of(ide::rename(request.snapshot, request.file(), request.offset(), name))) {
    edits.push_back({place, name});
  }
  return request.workspace_edit(edits);
}

}  // namespace codex::lsp::requests
