#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace codex::lsp {

using Json = nlohmann::json;

/// On one line. A path need not be UTF-8, so bytes that are not become U+FFFD.
std::string to_text(const Json& value);

}  // namespace codex::lsp
