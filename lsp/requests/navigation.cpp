#include "ide/navigation.h"

#include "lsp/request.h"

namespace codex::lsp::requests {
namespace {

Json locations(const Request& request, const std::vector<Location>& places) {
  Json all = Json::array();
  for (const Location& place : places) all.push_back(request.location(place));
  return all;
}

}  // namespace

Json definition(const Request& request) {
  return locations(request, ide::definitions_at(request.snapshot, request.file(), request.offset()));
}

Json type_definition(const Request& request) {
  return locations(request, ide::type_definitions_at(request.snapshot, request.file(), request.offset()));
}

Json document_link(const Request& request) {
  const FileId file = request.file();
  Json links = Json::array();
  for (const ide::ChapterLink& link : ide::chapter_links(request.snapshot, file)) {
    links.push_back({{"range", request.range({file, link.span})}, {"target", request.uri(link.target)}});
  }
  return links;
}

}  // namespace codex::lsp::requests
