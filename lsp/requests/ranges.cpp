#include "ide/ranges.h"

#include "lsp/request.h"

namespace codex::lsp::requests {

Json folding_range(const Request& request) {
  constexpr const char* kKinds[] = {nullptr, "region", "comment", "imports"};
  Json all = Json::array();
  for (const ide::Fold& fold : ide::folds(request.snapshot, request.file())) {
    Json& range = all.emplace_back(Json::object());
    range["startLine"] = fold.first_line;
    range["endLine"] = fold.last_line;
    if (const char* kind = kKinds[static_cast<size_t>(fold.kind)]) range["kind"] = kind;
  }
  return all;
}

Json selection_range(const Request& request) {
  // Each is nested in the answer, and clients parse JSON by recursion.
  constexpr size_t kMostSelections = 64;
  const FileId file = request.file();
  Json all = Json::array();
  for (const Json& position : request.params.at("positions")) {
    const std::vector<Span> spans =
        ide::selections(request.snapshot, file, request.offset_of(file, position));
    Json* link = &all.emplace_back();
    for (size_t index = 0; index < std::min(spans.size(), kMostSelections); ++index) {
      if (index > 0) link = &(*link)["parent"];
      (*link)["range"] = request.range({file, spans[index]});
    }
  }
  return all;
}

}  // namespace codex::lsp::requests
