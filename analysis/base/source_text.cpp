#include "base/source_text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

#include "base/size_limits.h"

namespace codex {
namespace {

constexpr size_t kChangesKept = 16;

void normalize_line_endings(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

void append_line_starts(std::vector<uint32_t>& starts, std::string_view text, uint32_t base) {
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    starts.push_back(base + static_cast<uint32_t>(at) + 1);
  }
}

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

uint32_t columns_of_byte(char byte, ColumnUnit unit) {
  if (unit == ColumnUnit::Utf8) return 1;
  if (continues_a_character(byte)) return 0;
  return unit == ColumnUnit::Utf16 && static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

}  // namespace

std::shared_ptr<const SourceText> SourceText::from_bytes(std::string bytes) {
  if (bytes.size() > kMaxFileBytes) {
    return faulty(Fault::TooLarge, fmt::format("is over the limit of {} MB", kMaxFileBytes >> 20));
  }
  if (utf8::starts_with_bom(bytes)) bytes.erase(0, 3);
  const bool only_ascii = is_ascii(bytes);
  const size_t bad = std::min(only_ascii ? std::string::npos : utf8::find_invalid(bytes), bytes.find('\0'));
  if (bad != std::string::npos) {
    const auto line = 1 + std::count(bytes.data(), bytes.data() + bad, '\n');
    return faulty(Fault::NotUtf8,
                  fmt::format("is not UTF-8 text (byte 0x{:02X} on line {}); save it as UTF-8",
                              static_cast<unsigned char>(bytes[bad]), line));
  }
  normalize_line_endings(bytes);
  auto source = std::make_shared<SourceText>();
  source->text_ = std::move(bytes);
  source->version_ = fingerprint_of(source->text_);
  source->is_ascii_ = only_ascii;
  append_line_starts(source->line_starts_, source->text_, 0);
  return source;
}

std::shared_ptr<const SourceText> SourceText::faulty(Fault fault, std::string cause) {
  auto source = std::make_shared<SourceText>();
  source->fault_ = fault;
  source->version_ = mix(fingerprint_of(cause), static_cast<uint64_t>(fault));
  source->cause_ = std::move(cause);
  return source;
}

std::shared_ptr<const SourceText> SourceText::edited(Span span, std::string_view replacement) const {
  std::string inserted(replacement);
  normalize_line_endings(inserted);
  auto next = std::make_shared<SourceText>();
  next->text_.reserve(text_.size() - span.size() + inserted.size());
  next->text_.append(text_, 0, span.begin).append(inserted).append(text_, span.end);
  if (next->text_.size() > kMaxFileBytes || !utf8::is_valid(inserted))
    return from_bytes(std::move(next->text_));

  const auto size = static_cast<uint32_t>(inserted.size());
  next->line_starts_.reserve(line_starts_.size() + 1);
  next->line_starts_.assign(line_starts_.begin(), line_starts_.begin() + line_of(span.begin) + 1);
  append_line_starts(next->line_starts_, inserted, span.begin);
  for (size_t line = line_of(span.end) + 1; line < line_starts_.size(); ++line) {
    next->line_starts_.push_back(line_starts_[line] - span.size() + size);
  }
  next->is_ascii_ = is_ascii_ && is_ascii(inserted);
  next->version_ = mix(version_, span.begin, span.end, fingerprint_of(inserted));
  next->changes_.assign(changes_.begin() + (changes_.size() == kChangesKept ? 1 : 0), changes_.end());
  next->changes_.push_back({version_, span, size});
  return next;
}

Span SourceText::line_span(uint32_t line) const {
  const auto size = static_cast<uint32_t>(text_.size());
  if (line >= line_count()) return {size, size};
  return {line_starts_[line], line + 1 < line_count() ? line_starts_[line + 1] - 1 : size};
}

uint32_t SourceText::line_of(uint32_t offset) const {
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<uint32_t>(after - line_starts_.begin()) - 1;
}

Position SourceText::position_of(uint32_t offset, ColumnUnit unit) const {
  offset = std::min(offset, static_cast<uint32_t>(text_.size()));
  Position position{line_of(offset), 0};
  if (is_ascii_) return {position.line, offset - line_starts_[position.line]};
  for (uint32_t at = line_starts_[position.line]; at < offset; ++at) {
    position.column += columns_of_byte(text_[at], unit);
  }
  return position;
}

uint32_t SourceText::offset_of(Position position, ColumnUnit unit) const {
  const Span line = line_span(position.line);
  uint32_t at = line.begin;
  for (uint32_t column = 0; at < line.end && column < position.column; ++at) {
    column += columns_of_byte(text_[at], unit);
  }
  while (at < line.end && continues_a_character(text_[at])) ++at;
  return at;
}

}  // namespace codex
