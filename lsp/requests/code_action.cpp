#include <algorithm>

#include "lsp/request.h"
#include "lsp/requests/commands.h"
#include "syntax/parsed_file.h"

namespace codex::lsp::requests {

Json programs(const Request& request);
Json quick_fixes(const Request& request);

namespace {

Json action_of(const Json& command) { return {{"title", command.at("title")}, {"command", command}}; }

void add_program_picks(const Request& request, Json& actions) {
  const auto add = [&](const std::string& title, const Json& program) {
    const Json argument = {{"textDocument", request.params.at("textDocument")}, {"program", program}};
    actions.push_back(
        action_of({{"title", title}, {"command", kSeeInProgram}, {"arguments", Json::array({argument})}}));
  };
  for (const Json& program : programs(request)) {
    if (program.at("current") == false)
      add("See this chapter in " + program.at("name").get<std::string>(), program.at("uri"));
  }
  if (request.snapshot.inputs().picked_programs.contains(request.file()))
    add("Choose this chapter's program automatically", nullptr);
}

}  // namespace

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
  if (placed == nullptr) return actions;
  if (placed->id.kind() == DefKind::Value || placed->id.kind() == DefKind::Instance) {
    for (const Command command : {kShowRoc, kShowRoundTrip, kExplainThreading, kVerify})
      actions.push_back(action_of(command_json(request, command, file, offset)));
  } else if (placed->item->root().is(syntax::Kind::Chapter) && !request.client->is_ours()) {
    actions.push_back(action_of(command_json(request, kShowUnit, file, offset)));
    add_program_picks(request, actions);
  }
  return actions;
}

}  // namespace codex::lsp::requests
