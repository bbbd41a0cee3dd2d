#pragma once

#include <string_view>

#include "lsp/context.h"

namespace codex::lsp::requests {

struct Command {
  std::string_view name;
  std::string_view title;
};

constexpr Command kShowRoc{"codex.showRoc", "Show emitted Roc"};
constexpr Command kShowRoundTrip{"codex.showRoundTrip", "Show round-tripped Codex"};
constexpr Command kExplainThreading{"codex.explainThreading", "Explain threading"};
constexpr Command kVerify{"codex.verify", "Run in all lanes"};
// These two stand in for the views of our own clients.
constexpr Command kShowUnit{"codex.showUnit", "Show the unit's closure and refusals"};
/// It changes the session, so the server takes it as it takes `codex/pickProgram`.
constexpr std::string_view kSeeInProgram = "codex.seeInProgram";

/// LSP's Command, about a place in a file.
inline Json command_json(const Context& context, Command command, FileId file, uint32_t offset) {
  const Json argument = {{"uri", context.uri(file)}, {"position", context.position(file, offset)}};
  return {{"title", command.title}, {"command", command.name}, {"arguments", Json::array({argument})}};
}

}  // namespace codex::lsp::requests
