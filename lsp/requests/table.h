#pragma once

#include <string_view>

#include "lsp/request.h"

namespace codex::lsp::requests {

using Handler = Json (*)(const Request&);

/// Null for a method that table.def lacks.
Handler find_handler(std::string_view method);

/// The server's, as `initialize` gives them.
Json capabilities(const Client& client);

}  // namespace codex::lsp::requests
