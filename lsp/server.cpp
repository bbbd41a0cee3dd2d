#include "lsp/server.h"

#include <utility>

#include "lsp/requests/commands.h"
#include "lsp/requests/table.h"

namespace codex::lsp {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration kClientCheckInterval = 1s;
constexpr Clock::duration kTimeToLeave = 2s;

}  // namespace

Server::Server(EventLoop& loop, std::unique_ptr<Channel> channel)
    : session_(loop, std::move(channel)),
      client_timer_(loop),
      exit_timer_(loop),
      disk_(session_,
            [this](bool changed) {
              if (changed) {
                indexer_.invalidate();
                inputs_changed();
              }
              advance();
            }),
      indexer_(session_),
      publisher_(session_,
                 [this] {
                   if (phase_ == Phase::Serving && !leaving_) indexer_.resume();
                   advance();
                 }),
      dispatcher_(session_, [this] { advance(); }) {}

bool Server::run(int64_t client_process) {
  watch_client(client_process);
  session_.peer.start({.message =
                           [this](Message message) {
                             if (leaving_) return;
                             if (phase_ == Phase::Serving) disk_.doubt_if_cheap();
                             inbox_.push_back(std::move(message));
                             advance();
                           },
                       .end_of_input = [this] { leave(); },
                       .flushed = [this] { advance(); }});
  session_.loop.run();
  return phase_ == Phase::ShutDown;
}

void Server::advance() {
  while (!inbox_.empty() && !must_wait(inbox_.front())) {
    Message message = std::move(inbox_.front());
    inbox_.pop_front();
    take(std::move(message));
  }
  if (!disk_.is_in_doubt() && std::exchange(needs_pass_, false)) publisher_.start_pass();
  if (leaving_ && inbox_.empty() && !is_busy() && session_.peer.is_flushed()) session_.loop.stop();
}

bool Server::must_wait(const Message& message) {
  if (message.kind != Message::Kind::Request || phase_ != Phase::Serving) return false;
  if (message.method != "shutdown") return disk_.is_in_doubt();
  dispatcher_.cancel_runs();
  return is_busy();
}

bool Server::is_busy() const { return needs_pass_ || publisher_.is_busy() || dispatcher_.is_busy(); }

void Server::take(Message message) {
  const Json id = message.id;
  const std::string method = message.method;
  const bool gets_answer = message.kind != Message::Kind::Notification;
  const auto fail = [&](const RequestError& error) {
    if (gets_answer) return session_.peer.send(error_text(id, error));
    session_.peer.log_error(method + " was dropped: " + error.message);
  };
  try {
    if (message.kind == Message::Kind::Invalid) return fail(message.error);
    if (message.kind == Message::Kind::Request) return take_request(std::move(message));
    take_notification(message);
  } catch (const RequestError& error) {
    fail(error);
  } catch (const Json::exception& error) {
    fail({ErrorCode::InvalidParams, error.what()});
  } catch (const std::exception& error) {
    fail({ErrorCode::InternalError, error.what()});
  }
}

void Server::take_request(Message message) {
  const auto answer = [&](const Json& result) { session_.peer.send(result_text(message.id, result)); };
  const auto pick_program = [&](const Json& choice) {
    session_.pick_program(choice);
    inputs_changed();
    answer(nullptr);
  };
  if (phase_ == Phase::ShutDown) throw RequestError{ErrorCode::InvalidRequest, "The server has shut down."};
  if (message.method == "initialize") return answer(initialize(message.params));
  if (phase_ == Phase::Starting)
    throw RequestError{ErrorCode::ServerNotInitialized, "Send `initialize` first."};

  if (message.method == "shutdown") {
    phase_ = Phase::ShutDown;
    indexer_.finish();
    answer(nullptr);
  } else if (message.method == "codex/pickProgram") {
    pick_program(message.params);
  } else if (find_at(message.params, "/command") == requests::kSeeInProgram) {
    pick_program(message.params.at("arguments").at(0));
  } else {
    dispatcher_.dispatch(std::move(message));
  }
}

void Server::take_notification(const Message& message) {
  const std::string& method = message.method;
  const Json& params = message.params;
  if (method == "exit") {
    inbox_.clear();
    return leave();
  }
  if (phase_ != Phase::Serving) return;

  if (method == "textDocument/didChange") {
    inputs_changed();
    session_.change(params);
  } else if (method == "$/cancelRequest") {
    dispatcher_.cancel(params.at("id"));
  } else if (method == "textDocument/didOpen") {
    inputs_changed();
    disk_.doubt();
    session_.open(params);
  } else if (method == "textDocument/didClose") {
    inputs_changed();
    disk_.doubt();
    const FileId file = session_.context().file_of(params.at("textDocument").at("uri"));
    publisher_.clear(file);
    indexer_.forget_published(file);
    session_.close(params);
  } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
    disk_.doubt();
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    inputs_changed();
    indexer_.invalidate();
    session_.change_folders(params);
  } else if (method == "workspace/didChangeConfiguration") {
    const Json& settings = find_at(params, "/settings");
    if (settings.empty()) return ask_for_settings();
    take_settings(settings);
  } else if (method == "initialized") {
    inputs_changed();
    ask_for_settings();
  }
}

Json Server::initialize(const Json& params) {
  if (phase_ != Phase::Starting)
    throw RequestError{ErrorCode::InvalidRequest, "The server is already initialized."};
  session_.initialize(params);
  phase_ = Phase::Serving;
  if (const Json& process = find_at(params, "/processId"); process.is_number_integer()) watch_client(process);
  return {{"capabilities", requests::capabilities(session_.client())},
          {"serverInfo", {{"name", "codex-lsp"}, {"version", CODEX_LSP_VERSION}}}};
}

void Server::take_settings(const Json& settings) {
  if (!session_.update_settings(settings)) return;
  indexer_.invalidate();
  publisher_.refresh_views();
  inputs_changed();
}

void Server::ask_for_settings() {
  if (!session_.client().supports("/workspace/configuration")) return;
  const Json items = Json::array({Json{{"section", "codex"}}});
  session_.peer.request("workspace/configuration", {{"items", items}}, [this](const Json& sections) {
    take_settings(find_at(sections, "/0"));
    advance();
  });
}

void Server::inputs_changed() {
  indexer_.interrupt();
  publisher_.interrupt();
  needs_pass_ = phase_ == Phase::Serving;
}

void Server::watch_client(int64_t process) {
  // One that cannot be seen from the start is in another container, and only its stream tells of its end.
  if (process <= 0 || !process_is_alive(process)) return;
  client_timer_.set(kClientCheckInterval, [this, process] {
    if (!process_is_alive(process)) return leave();
    watch_client(process);
  });
}

void Server::leave() {
  if (std::exchange(leaving_, true)) return;
  dispatcher_.cancel_runs();
  indexer_.finish();
  exit_timer_.set(kTimeToLeave, [this] { session_.loop.stop(); });
  session_.loop.post([this] { advance(); });
}

}  // namespace codex::lsp
