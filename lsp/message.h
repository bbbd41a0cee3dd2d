#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lsp/json.h"

namespace codex::lsp {

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

/// Thrown to answer a request with an error.
struct RequestError {
  ErrorCode code;
  std::string message;
};

/// A JSON-RPC message from the client.
struct Message {
  enum class Kind : uint8_t { Request, Notification, Response, Invalid };

  Kind kind = Kind::Invalid;
  Json id;
  std::string method;
  /// For a response, its result.
  Json params;
  /// What is wrong with an Invalid one.
  RequestError error{};
};

Message parse_message(std::string_view content);

std::string result_text(const Json& id, const Json& result);
std::string error_text(const Json& id, const RequestError& error);
std::string notification_text(std::string_view method, const Json& params);

}  // namespace codex::lsp
