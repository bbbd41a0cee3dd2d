#include "ide/call_hierarchy.h"

#include "lsp/request.h"
#include "lsp/requests/name_kinds.h"

namespace codex::lsp::requests {
namespace {

Json item_of(const Request& request, const ide::Callable& callable) {
  return {{"name", callable.name},
          {"kind", numbers_of(callable.kind).symbol},
          {"detail", callable.chapter},
          {"uri", request.uri(callable.file)},
          {"range", request.range({callable.file, callable.span})},
          {"selectionRange", request.range({callable.file, callable.name_span})}};
}

/// With the mention that it was found from, since a built-in page cannot tell which unit is meant.
Json item_from(const Request& request, const ide::Callable& callable, FileId file, uint32_t offset) {
  Json item = item_of(request, callable);
  if (callable.file.is_builtin()) item["data"] = request.location({file, {offset, offset}});
  return item;
}

Json calls(const Request& request, bool is_incoming) {
  const Json& item = request.params.at("item");
  const bool has_mention = is_incoming && find_at(item, "/data").is_object();
  const FileId file = request.file_of((has_mention ? item["data"] : item).at("uri"));
  const uint32_t offset =
      request.span_of(file, has_mention ? item["data"].at("range") : item.at("selectionRange")).begin;
  Json all = Json::array();
  for (const ide::Calls& found :
       (is_incoming ? ide::callers_of : ide::callees_of)(request.snapshot, file, offset)) {
    const FileId caller = is_incoming ? found.other.file : file;
    Json ranges = Json::array();
    for (const Span mention : found.mentions) ranges.push_back(request.range({caller, mention}));
    Json other = is_incoming ? item_of(request, found.other)
                             : item_from(request, found.other, file, found.mentions[0].begin);
    all.push_back({{is_incoming ? "from" : "to", std::move(other)}, {"fromRanges", std::move(ranges)}});
  }
  return all;
}

}  // namespace

Json prepare_call_hierarchy(const Request& request) {
  const auto callable = ide::callable_at(request.snapshot, request.file(), request.offset());
  return callable ? Json::array({item_from(request, *callable, request.file(), request.offset())}) : Json();
}

Json incoming_calls(const Request& request) { return calls(request, true); }

Json outgoing_calls(const Request& request) { return calls(request, false); }

}  // namespace codex::lsp::requests
