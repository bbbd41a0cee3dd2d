#include "ide/preview.h"

#include "lsp/request.h"

namespace codex::lsp::requests {

Json preview(const Request& request) {
  const ide::PreviewOptions options{.round_trip = find_at(request.params, "/kind") == "roundTrip",
                                    .whole_module = find_at(request.params, "/scope") == "module",
                                    .diff = find_at(request.params, "/diff") == true};
  const ide::UnitView view(request.snapshot, request.file());
  const std::optional<ide::Preview> page = ide::preview(view, request.offset(), options);
  if (!page) return nullptr;

  const auto text = SourceText::from_bytes(page->text);
  Json mappings = Json::array();
  for (const ide::Preview::Link& link : page->links) {
    Json& mapping = mappings.emplace_back();
    mapping["preview"] = request.range(*text, link.preview);
    mapping["source"] = request.range({view.file, link.source});
  }
  return {{"title", page->title},
          {"languageId", page->language},
          {"text", page->text},
          {"stale", page->stale},
          {"subject", page->subject.size() > 0 ? request.range({view.file, page->subject}) : Json()},
          {"mappings", std::move(mappings)}};
}

}  // namespace codex::lsp::requests
