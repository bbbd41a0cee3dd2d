#include "ide/quick_fixes.h"

#include "lsp/request.h"

namespace codex::lsp::requests {

Json quick_fixes(const Request& request) {
  const Settings& settings = request.settings();
  const ide::Refusals shown = !settings.refusals       ? ide::Refusals::None
                              : settings.rocemit_hints ? ide::Refusals::AlsoRocemits
                                                       : ide::Refusals::Ours;
  Json actions = Json::array();
  for (const ide::QuickFix& found :
       ide::quick_fixes(request.snapshot, request.file(), request.span(), shown)) {
    std::vector<TextEdit> edits;
    for (const Edit& edit : found.fix.edits)
      edits.push_back({ide::location_of(request.snapshot, edit.site), edit.text});
    Json action = {{"title", found.fix.title}, {"kind", "quickfix"}, {"edit", request.workspace_edit(edits)}};
    if (found.is_preferred) action["isPreferred"] = true;
    if (const auto& finding = found.finding) {
      action["diagnostics"].push_back({{"range", request.range(finding->location)},
                                       {"severity", static_cast<int>(finding->severity) + 1},
                                       {"source", finding->is_refusal() ? "roc" : "codex"},
                                       {"code", finding->code},
                                       {"message", finding->message}});
    }
    actions.push_back(std::move(action));
  }
  return actions;
}

}  // namespace codex::lsp::requests
