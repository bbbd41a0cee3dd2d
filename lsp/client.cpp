#include "lsp/client.h"

#include <algorithm>

namespace codex::lsp {

const Json& find_at(const Json& json, const char* pointer) {
  static const Json null;
  const Json::json_pointer path(pointer);
  return json.contains(path) ? json.at(path) : null;
}

void Settings::update(const Json& json) {
  const Json& section = json.contains("codex") ? json.at("codex") : json;
  const auto take = [&](const char* pointer, bool& setting) {
    if (const Json& value = find_at(section, pointer); value.is_boolean()) setting = value;
  };
  take("/refusals", refusals);
  take("/rocemitHints", rocemit_hints);
  take("/checkWorkspace", check_workspace);
  take("/inlayHints/types", type_hints);
  take("/inlayHints/effects", effect_hints);
  take("/inlayHints/state", state_hints);
  take("/codeLens", code_lens);
  if (const Json& path = find_at(section, "/rocPath"); path.is_string()) roc_path = path;
}

Client Client::from_initialize(const Json& params) {
  Client client{.capabilities = find_at(params, "/capabilities")};
  if (client.lists("/general/positionEncodings", "utf-8")) client.columns = ColumnUnit::Utf8;
  client.settings.update(find_at(params, "/initializationOptions"));
  return client;
}

bool Client::supports(const char* pointer) const { return find_at(capabilities, pointer) == true; }

bool Client::lists(const char* pointer, const char* word) const {
  const Json& list = find_at(capabilities, pointer);
  return list.is_array() && std::find(list.begin(), list.end(), word) != list.end();
}

}  // namespace codex::lsp
