#include "lsp/dispatcher.h"

#include "lsp/requests/table.h"

namespace codex::lsp {
namespace {

/// So that a quick request can pass the slow ones that an editor sends with each edit.
constexpr unsigned kQueryThreads = 3;

std::string answer_text(requests::Handler handler, const Request& request, const Json& id) {
  try {
    return result_text(id, handler(request));
  } catch (const RequestError& error) {
    return error_text(id, error);
  } catch (const Json::exception& error) {
    return error_text(id, {ErrorCode::InvalidParams, error.what()});
  }
}

}  // namespace

Dispatcher::Dispatcher(Session& session, std::function<void()> answered)
    : session_(session),
      answered_(std::move(answered)),
      queries_(session.loop, kQueryThreads),
      runs_(session.loop, 1) {}

void Dispatcher::dispatch(Message message) {
  const requests::Handler handler = requests::find_handler(message.method);
  if (handler == nullptr)
    throw RequestError{ErrorCode::MethodNotFound, "There is no method " + message.method + "."};

  const bool is_run = find_at(message.params, "/command") == "codex.verify";
  const auto pending = pending_.emplace(to_text(message.id), Pending{.is_run = is_run});
  const auto ask_client = [this](std::string method, Json params) {
    session_.loop.post([this, method = std::move(method), params = std::move(params)] {
      session_.peer.request(method, params);
    });
  };
  auto answer = std::make_shared<std::string>();
  auto work = [handler, answer, id = message.id,
               request = Request{session_.context(), std::move(message.params), ask_client}] {
    *answer = answer_text(handler, request, id);
  };
  auto done = [this, pending, answer, id = message.id, method = message.method](const std::string& fault) {
    if (!fault.empty()) {
      const std::string why = method + " failed: " + fault;
      session_.peer.log_error(why);
      *answer = error_text(id, {ErrorCode::InternalError, why});
    } else if (pending->second.ticket.is_cancelled()) {
      *answer = error_text(id, {ErrorCode::RequestCancelled, "The request was cancelled."});
    }
    session_.peer.send(*answer);
    pending_.erase(pending);
    answered_();
  };
  (is_run ? runs_ : queries_).run(pending->second.ticket, std::move(work), std::move(done));
}

void Dispatcher::cancel(const Json& id) {
  if (const auto found = pending_.find(to_text(id)); found != pending_.end()) found->second.ticket.cancel();
}

void Dispatcher::cancel_runs() {
  for (const auto& [id, pending] : pending_) {
    if (pending.is_run) pending.ticket.cancel();
  }
}

}  // namespace codex::lsp
