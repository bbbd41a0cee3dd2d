#include "lsp/framing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/size_limits.h"

namespace codex::lsp {
namespace {

constexpr size_t kMaxHeaderBytes = 8192;
constexpr std::string_view kLengthField = "content-length:";

/// Just past the blank line that ends a header.
size_t header_end(std::string_view text) {
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    if (text.substr(at + 1).starts_with("\r\n")) return at + 3;
    if (text.substr(at + 1).starts_with('\n')) return at + 2;
  }
  return std::string_view::npos;
}

/// The field need not start a line: the rest of a broken message may come before it.
std::optional<uint64_t> content_length(std::string_view text) {
  std::string header(text);
  for (char& letter : header) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const size_t field = header.rfind(kLengthField);
  if (field == std::string::npos) return {};
  const char* digits = header.data() + header.find_first_not_of(" \t", field + kLengthField.size());
  uint64_t length = 0;
  const auto [after, error] = std::from_chars(digits, header.data() + header.size(), length);
  if (error != std::errc() || std::isspace(static_cast<unsigned char>(*after)) == 0) return {};
  return length;
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, read_);
  read_ = 0;
  if (buffer_.empty() && buffer_.capacity() > size_t{1} << 20) buffer_.shrink_to_fit();
  buffer_.append(bytes);
}

std::optional<Frame> FrameReader::next() {
  const auto skipped = static_cast<size_t>(std::min<uint64_t>(skip_, unread().size()));
  read_ += skipped;
  skip_ -= skipped;
  if (!length_) {
    if (std::optional<Frame> fault = read_header()) return fault;
  }
  if (!length_ || unread().size() < *length_) return {};
  Frame frame{std::string(unread().substr(0, *length_)), {}};
  read_ += *length_;
  length_.reset();
  return frame;
}

std::optional<Frame> FrameReader::read_header() {
  const size_t end = header_end(unread());
  if (end == std::string_view::npos) {
    read_ += unread().size() - std::min(unread().size(), kMaxHeaderBytes);
    return {};
  }
  const size_t size = std::min(end, kMaxHeaderBytes);
  const std::optional<uint64_t> length = content_length(unread().substr(end - size, size));
  read_ += end;
  if (!length) return Frame{{}, "The header has no valid Content-Length."};
  if (*length > kMaxMessageBytes) {
    skip_ = *length;
    return Frame{{}, fmt::format("The message is over the limit of {} MB.", kMaxMessageBytes >> 20)};
  }
  length_ = static_cast<size_t>(*length);
  return {};
}

std::string framed(std::string_view content) {
  return fmt::format("Content-Length: {}\r\n\r\n", content.size()).append(content);
}

}  // namespace codex::lsp
