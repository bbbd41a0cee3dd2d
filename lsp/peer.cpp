#include "lsp/peer.h"

#include <algorithm>

namespace codex::lsp {

void Peer::start(Handlers handlers) {
  handlers_ = std::move(handlers);
  read_more();
}

void Peer::read_more() {
  channel_->read([this](std::string_view bytes) {
    if (bytes.empty()) return handlers_.end_of_input();
    frames_.feed(bytes);
    while (const std::optional<Frame> frame = frames_.next()) receive(*frame);
    read_more();
  });
}

void Peer::receive(const Frame& frame) {
  Message message = frame.fault.empty() ? parse_message(frame.content)
                                        : Message{.error = {ErrorCode::ParseError, frame.fault}};
  if (message.kind != Message::Kind::Response) return handlers_.message(std::move(message));
  if (!message.id.is_number_integer()) return;
  if (const auto awaited = awaited_.extract(message.id.get<int64_t>())) awaited.mapped()(message.params);
}

void Peer::send(std::string_view content, FileId about) {
  if (broken_) return;
  if (about && !outbox_.empty()) {
    const auto older = std::find_if(outbox_.begin() + 1, outbox_.end(),
                                    [&](const Outgoing& outgoing) { return outgoing.about == about; });
    if (older != outbox_.end()) {
      older->bytes = framed(content);
      return;
    }
  }
  outbox_.push_back({framed(content), about});
  if (outbox_.size() == 1) write_next();
}

void Peer::request(std::string_view method, const Json& params, std::function<void(const Json&)> on_result) {
  Json message = {{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}};
  if (!params.is_null()) message["params"] = params;
  if (on_result) awaited_[last_id_] = std::move(on_result);
  send(to_text(message));
}

void Peer::write_next() {
  channel_->write(outbox_.front().bytes, [this](bool written) {
    outbox_.pop_front();
    if (!written) {
      broken_ = true;
      outbox_.clear();
      handlers_.end_of_input();
    }
    if (!outbox_.empty()) return write_next();
    handlers_.flushed();
  });
}

}  // namespace codex::lsp
