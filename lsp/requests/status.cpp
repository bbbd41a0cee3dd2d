#include "lsp/diagnostics.h"
#include "lsp/request.h"

namespace codex::lsp::requests {

Json status(const Request& request) { return status_json(request, {request.snapshot, request.file()}); }

}  // namespace codex::lsp::requests
