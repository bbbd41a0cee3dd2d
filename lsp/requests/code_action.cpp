#include <algorithm>

#include "lsp/request.h"
#include "lsp/requests/commands.h"
#include "syntax/parsed_file.h"

namespace codex::lsp::requests {

Json quick_fixes(const Request& request);

Json code_action(const Request& request) {
  const Json& only = find_at(request.params, "/context/only");
  const auto is_wanted = [&](const char* kind) {
    return only.empty() || std::find(only.begin(), only.end(), kind) != only.end();
  };
  Json actions = is_wanted("quickfix") ? quick_fixes(request) : Json::array();
  if (!is_wanted("")) return actions;

  const FileId file = request.file();
  const auto parsed = syntax::parse_file(request.snapshot, file);
  const uint32_t offset = request.span().begin;
  const syntax::PlacedItem* placed = parsed->item_at(offset);
  if (placed == nullptr || (placed->id.kind() != DefKind::Value && placed->id.kind() != DefKind::Instance))
    return actions;
  for (const Command command : {kShowRoc, kShowRoundTrip, kExplainThreading, kVerify}) {
    actions.push_back({{"title", command.title}, {"command", command_json(request, command, file, offset)}});
  }
  return actions;
}

}  // namespace codex::lsp::requests
