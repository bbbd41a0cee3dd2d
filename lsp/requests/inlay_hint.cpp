#include "ide/inlay_hints.h"
#include "lsp/request.h"

namespace codex::lsp::requests {
namespace {

using Kind = ide::InlayHint::Kind;

bool is_wanted(const Settings& settings, Kind kind) {
  if (kind == Kind::Type) return settings.type_hints;
  return kind == Kind::Effects ? settings.effect_hints : settings.state_hints;
}

}  // namespace

Json inlay_hint(const Request& request) {
  constexpr int kTypeHint = 1;
  const ide::UnitView view(request.snapshot, request.file());
  Json hints = Json::array();
  for (const ide::InlayHint& hint : ide::inlay_hints(view, request.span())) {
    if (!is_wanted(request.settings(), hint.kind)) continue;
    hints.push_back({{"position", request.position(view.file, hint.offset)},
                     {"label", hint.label},
                     {"kind", kTypeHint},
                     {"paddingLeft", true}});
  }
  return hints;
}

}  // namespace codex::lsp::requests
