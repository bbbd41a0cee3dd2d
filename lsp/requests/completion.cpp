#include "ide/completion.h"

#include "base/format.h"
#include "lsp/request.h"
#include "lsp/requests/name_kinds.h"

namespace codex::lsp::requests {

Json completion(const Request& request) {
  const FileId file = request.file();
  const ide::Completions found = ide::complete(request.snapshot, file, request.offset());
  const Json range = request.range({file, found.typed});
  const bool has_label_details =
      request.client->supports("/textDocument/completion/completionItem/labelDetailsSupport");
  Json items = Json::array();
  for (const ide::Completion& one : found.items) {
    Json item = {{"label", one.label},
                 {"kind", numbers_of(one.kind).completion},
                 {"sortText", fmt::format("{:04}", items.size())},
                 {"textEdit", {{"range", range}, {"newText", one.label}}}};
    if (!one.detail.empty()) item["detail"] = one.detail;
    if (!one.prose.empty()) item["documentation"] = one.prose;
    if (has_label_details && !one.detail.empty()) item["labelDetails"]["detail"] = " : " + one.detail;
    if (has_label_details && !one.origin.empty()) item["labelDetails"]["description"] = one.origin;
    if (!one.cite.empty())
      item["additionalTextEdits"].push_back(
          request.text_edit({{file, {one.cite_at, one.cite_at}}, one.cite}));
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", found.is_partial}, {"items", std::move(items)}};
}

}  // namespace codex::lsp::requests
