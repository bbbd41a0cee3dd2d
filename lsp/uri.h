#pragma once

#include <string>
#include <string_view>

#include "base/ids.h"

namespace codex::lsp {

/// Every spelling of a file's URI gives the same file. A URI of another scheme, such as an unsaved
/// buffer's, gives a file that is on no disk.
FileId file_of_uri(std::string_view uri);

std::string uri_of_file(FileId file);

}  // namespace codex::lsp
