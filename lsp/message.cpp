#include "lsp/message.h"

#include <fmt/core.h>

namespace codex::lsp {
namespace {

constexpr int kMaxJsonNesting = 256;

/// Copying or printing a JSON value recurses, so its depth is bounded before it is built.
bool nests_too_deeply(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size() && depth <= kMaxJsonNesting; ++at) {
    const char letter = text[at];
    if (letter == '"') in_string = !in_string;
    if (in_string) {
      at += letter == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    }
  }
  return depth > kMaxJsonNesting;
}

Message invalid(ErrorCode code, std::string why, Json id = nullptr) {
  return {.id = std::move(id), .error = {code, std::move(why)}};
}

}  // namespace

Message parse_message(std::string_view content) {
  if (nests_too_deeply(content)) {
    return invalid(ErrorCode::ParseError,
                   fmt::format("The message nests deeper than the limit of {} levels.", kMaxJsonNesting));
  }
  Json json;
  try {
    json = Json::parse(content);
  } catch (const Json::exception& error) {
    return invalid(ErrorCode::ParseError, fmt::format("The message is not JSON: {:.300}", error.what()));
  }
  if (!json.is_object()) return invalid(ErrorCode::InvalidRequest, "A message must be a JSON object.");

  Json id = json.value("id", Json());
  if (!json.contains("method") && (json.contains("result") || json.contains("error"))) {
    return {.kind = Message::Kind::Response, .id = std::move(id), .params = std::move(json["result"])};
  }
  if (!id.is_null() && !id.is_number() && !id.is_string()) {
    return invalid(ErrorCode::InvalidRequest, "An id must be a number or a string.");
  }
  if (!json["method"].is_string())
    return invalid(ErrorCode::InvalidRequest, "The message names no method.", id);
  const Message::Kind kind = id.is_null() ? Message::Kind::Notification : Message::Kind::Request;
  return {kind, std::move(id), json["method"], std::move(json["params"])};
}

std::string result_text(const Json& id, const Json& result) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", to_text(id), to_text(result));
}

std::string error_text(const Json& id, const RequestError& error) {
  return to_text({{"jsonrpc", "2.0"},
                  {"id", id},
                  {"error", {{"code", static_cast<int>(error.code)}, {"message", error.message}}}});
}

std::string notification_text(std::string_view method, const Json& params) {
  return fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, to_text(params));
}

}  // namespace codex::lsp
