#include <fmt/core.h>

#include "base/fuel.h"
#include "ide/unit_view.h"
#include "lsp/request.h"
#include "lsp/requests/commands.h"

namespace codex::lsp::requests {

Json code_lens(const Request& request) {
  constexpr size_t kMostNames = 4;
  Json lenses = Json::array();
  if (!request.settings().code_lens) return lenses;
  const ide::UnitView view(request.snapshot, request.file());
  const core::File* lowered = view.program.file(view.file);
  if (lowered == nullptr) return lenses;

  const std::string_view opens_chain =
      request.client->is_ours() ? "codex.showClosure" : kExplainThreading.name;
  for (const core::DefinitionPtr& definition : lowered->definitions) {
    throw_if_cancelled();
    const auto add = [&](Command command) {
      const Location name = view.name_location(*definition);
      lenses.push_back({{"range", request.range(name)},
                        {"command", command_json(request, command, view.file, name.span.begin)}});
    };
    const DefId id = definition->id;
    if (view.closure->threaded(id) && definition->name_span.size() > 0) {
      add({opens_chain, fmt::format("Threads {}: {}", name_of(view.closure->state_of(id)),
                                    ide::chain_text(*view.closure, id, kMostNames))});
    }
    if (id == view.program.opening) add(kVerify);
  }
  return lenses;
}

}  // namespace codex::lsp::requests
