#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/fingerprint.h"
#include "base/span.h"

namespace codex {

enum class ColumnUnit : uint8_t { Utf8, Utf16, CodePoint };

/// Both count from 0.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

/// One version of a file: valid UTF-8, with `\n` for every line ending and no byte-order mark. Immutable.
class SourceText {
 public:
  enum class Fault : uint8_t { None, Missing, Unreadable, NotUtf8, TooLarge };

  static std::shared_ptr<const SourceText> from_bytes(std::string bytes);
  /// An empty text that says why there is no other.
  static std::shared_ptr<const SourceText> faulty(Fault fault, std::string cause);

  /// This text with `span` replaced. It costs a copy, not a scan.
  std::shared_ptr<const SourceText> edited(Span span, std::string_view replacement) const;

  Fault fault() const { return fault_; }
  /// Completes a sentence that starts with the file's name.
  const std::string& cause() const { return cause_; }

  const std::string& text() const { return text_; }
  std::string_view slice(Span span) const { return std::string_view(text_).substr(span.begin, span.size()); }
  /// Equal versions have equal texts.
  Fingerprint version() const { return version_; }

  /// What `edited` did to make this text, so that a reader of the version before can skip the rest.
  struct Change {
    Fingerprint from_version = 0;
    Span replaced;
    uint32_t inserted = 0;
  };
  /// The latest edits, oldest first.
  const std::vector<Change>& changes() const { return changes_; }

  uint32_t line_count() const { return static_cast<uint32_t>(line_starts_.size()); }
  /// Without its newline.
  Span line_span(uint32_t line) const;
  uint32_t line_of(uint32_t offset) const;
  Position position_of(uint32_t offset, ColumnUnit unit) const;
  /// Clamps to the end of the line, or of the text.
  uint32_t offset_of(Position position, ColumnUnit unit) const;

 private:
  std::string text_;
  std::vector<uint32_t> line_starts_ = {0};
  std::vector<Change> changes_;
  Fingerprint version_ = 0;
  bool is_ascii_ = false;
  Fault fault_ = Fault::None;
  std::string cause_;
};

}  // namespace codex
