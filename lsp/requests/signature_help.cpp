#include "ide/signature_help.h"

#include "lsp/request.h"

namespace codex::lsp::requests {

Json signature_help(const Request& request) {
  const auto help = ide::signature_help(request.snapshot, request.file(), request.offset());
  if (!help) return nullptr;
  const auto label = SourceText::from_bytes(help->label);
  const auto column = [&](uint32_t offset) {
    return label->position_of(offset, request.client->columns).column;
  };
  const bool takes_offsets = request.client->supports(
      "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
  Json signature = {{"label", help->label}};
  if (!help->prose.empty()) signature["documentation"] = help->prose;
  for (const Span span : help->parameters) {
    signature["parameters"].push_back(
        {{"label",
          takes_offsets ? Json::array({column(span.begin), column(span.end)}) : Json(label->slice(span))}});
  }
  return {{"signatures", Json::array({std::move(signature)})},
          {"activeSignature", 0},
          {"activeParameter", help->active}};
}

}  // namespace codex::lsp::requests
