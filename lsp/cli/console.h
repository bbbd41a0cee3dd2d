#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

namespace codex::cli {

/// Makes the standard streams carry bytes unchanged.
void prepare_console();

bool is_terminal(std::FILE* stream);

enum class Color : uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

/// `text` in that color, if `stream` is a terminal and NO_COLOR is not set.
std::string painted(std::FILE* stream, Color color, std::string_view text);

/// With each control character but newline replaced, so that a file's text cannot command the terminal.
std::string printable(std::string_view text);

/// A counter on standard error, shown on a terminal once a run has lasted half a second.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) {}
  ~Progress() { clear(); }

  void advance(std::string_view path);
  /// Call it before printing anything else.
  void clear();

 private:
  size_t total_;
  size_t done_ = 0;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
};

}  // namespace codex::cli
