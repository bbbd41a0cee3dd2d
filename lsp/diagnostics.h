#pragma once

#include <string>
#include <vector>

#include "ide/finding.h"
#include "ide/unit_status.h"
#include "lsp/context.h"

namespace codex::lsp {

/// The whole `publishDiagnostics` notification.
std::string publish_text(const Context& context, FileId file, const std::vector<ide::Finding>& findings);

/// The answer to `codex/status`.
Json status_json(const Context& context, const ide::UnitView& view);

/// Its name, or null for none.
Json state_json(threading::State state);

}  // namespace codex::lsp
