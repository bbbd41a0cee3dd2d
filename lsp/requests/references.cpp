#include "ide/references.h"

#include "lsp/request.h"

namespace codex::lsp::requests {

Json references(const Request& request) {
  const bool with_declarations = find_at(request.params, "/context/includeDeclaration") == true;
  Json all = Json::array();
  for (const ide::NameUse& use : ide::references_at(request.snapshot, request.file(), request.offset())) {
    if (with_declarations || !use.is_declaration) all.push_back(request.location(use.location));
  }
  return all;
}

Json document_highlight(const Request& request) {
  constexpr int kRead = 2;
  constexpr int kWrite = 3;
  Json all = Json::array();
  for (const ide::NameUse& use : ide::highlights_at(request.snapshot, request.file(), request.offset())) {
    all.push_back({{"range", request.range(use.location)}, {"kind", use.is_write ? kWrite : kRead}});
  }
  return all;
}

}  // namespace codex::lsp::requests
