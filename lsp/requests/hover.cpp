#include "ide/hover.h"

#include "lsp/markup.h"
#include "lsp/request.h"

namespace codex::lsp::requests {

Json hover(const Request& request) {
  const std::optional<ide::Hover> found = ide::hover(request.snapshot, request.file(), request.offset());
  if (!found) return nullptr;
  Markup contents(request.client->lists("/textDocument/hover/contentFormat", "markdown"));
  contents.code("codex", found->code).code("text", found->facts).prose(found->prose);
  return {{"contents", contents.json()}, {"range", request.range({request.file(), found->span})}};
}

}  // namespace codex::lsp::requests
