#include "ide/outline.h"
#include "lsp/request.h"
#include "lsp/requests/name_kinds.h"

namespace codex::lsp::requests {
namespace {

Json nested(const Request& request, FileId file, const std::vector<ide::Heading>& headings) {
  Json all = Json::array();
  for (const ide::Heading& heading : headings) {
    Json& symbol = all.emplace_back(Json::object());
    symbol["name"] = heading.name;
    symbol["kind"] = numbers_of(heading.kind).symbol;
    symbol["range"] = request.range({file, heading.span});
    symbol["selectionRange"] = request.range({file, heading.name_span});
    if (!heading.detail.empty()) symbol["detail"] = heading.detail;
    if (!heading.children.empty()) symbol["children"] = nested(request, file, heading.children);
  }
  return all;
}

Json information(const Request& request, const ide::FoundSymbol& symbol) {
  return {{"name", symbol.name},
          {"kind", numbers_of(symbol.kind).symbol},
          {"containerName", symbol.chapter},
          {"location", request.location(symbol.location)}};
}

void flatten(const Request& request, FileId file, const ide::Heading& parent, Json& all) {
  for (const ide::Heading& heading : parent.children) {
    all.push_back(information(request, {heading.name, heading.kind, parent.name, {file, heading.span}}));
    flatten(request, file, heading, all);
  }
}

}  // namespace

Json document_symbol(const Request& request) {
  const FileId file = request.file();
  ide::Heading top;
  top.children = ide::outline(request.snapshot, file);
  if (request.client->supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"))
    return nested(request, file, top.children);
  Json all = Json::array();
  flatten(request, file, top, all);
  return all;
}

Json workspace_symbol(const Request& request) {
  Json all = Json::array();
  for (const ide::FoundSymbol& symbol :
       ide::workspace_symbols(request.snapshot, request.params.at("query").get<std::string>())) {
    all.push_back(information(request, symbol));
  }
  return all;
}

}  // namespace codex::lsp::requests
