#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace codex::lsp {

/// One message's content, or the reason that one was dropped.
struct Frame {
  std::string content;
  std::string fault;
};

/// Cuts a byte stream into messages. After a fault it goes on at the next `Content-Length`.
class FrameReader {
 public:
  void feed(std::string_view bytes);
  /// Nothing until a whole frame has been fed.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  /// Sets `length_` or `skip_`, or gives a fault, once the header is whole.
  std::optional<Frame> read_header();

  std::string buffer_;
  size_t read_ = 0;
  std::optional<size_t> length_;
  /// What is left of a message that is over the limit.
  uint64_t skip_ = 0;
};

std::string framed(std::string_view content);

}  // namespace codex::lsp
