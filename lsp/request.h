#pragma once

#include <functional>

#include "lsp/context.h"
#include "lsp/message.h"

namespace codex::lsp {

/// What a handler in lsp/requests is given. It runs on a worker, and may throw a RequestError.
struct Request : Context {
  Json params;
  /// Sends the client a request of the server's, ahead of the answer to this one.
  std::function<void(std::string method, Json params)> ask_client;

  /// Of `params.textDocument.uri`.
  FileId file() const { return file_of(params.at("textDocument").at("uri")); }
  /// Of `params.position`.
  uint32_t offset() const { return offset_of(file(), params.at("position")); }
  /// Of `params.range`.
  Span span() const { return span_of(file(), params.at("range")); }
};

}  // namespace codex::lsp
