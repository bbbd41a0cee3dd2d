#include "lsp/request.h"

namespace codex::lsp::requests {

Json document_content(const Request& request) {
  const FileId file = request.file_of(request.params.at("uri"));
  if (!file.is_builtin() || !request.snapshot.exists(file)) {
    throw RequestError{ErrorCode::InvalidParams, file.path() + " is not a built-in page."};
  }
  return {{"text", request.snapshot.text(file)->text()}};
}

}  // namespace codex::lsp::requests
