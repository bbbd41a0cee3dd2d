#include "lsp/requests/table.h"

#include "lsp/requests/name_kinds.h"

namespace codex::lsp::requests {

#define REQUEST(handler, method, capabilities) Json handler(const Request& request);
#include "lsp/requests/table.def"
#undef REQUEST

namespace {

struct Row {
  Handler handler;
  std::string_view method;
  std::string_view capabilities;
};

constexpr Row kRows[] = {
#define REQUEST(handler, method, capabilities) {handler, method, capabilities},
#include "lsp/requests/table.def"
#undef REQUEST
};

}  // namespace

Handler find_handler(std::string_view method) {
  for (const Row& row : kRows) {
    if (row.method == method) return row.handler;
  }
  return nullptr;
}

Json capabilities(const Client& client) {
  Json all = Json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}})");
  all["positionEncoding"] = client.columns == ColumnUnit::Utf8 ? "utf-8" : "utf-16";
  for (const Row& row : kRows) all.merge_patch(Json::parse(row.capabilities));
  return all;
}

}  // namespace codex::lsp::requests
