#include "lsp/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <windows.h>
#endif

namespace codex::cli {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void prepare_console() {
#ifdef _WIN32
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode)) {
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
#endif
}

std::string painted(std::FILE* stream, Color color, std::string_view text) {
  static const bool no_color = std::getenv("NO_COLOR") != nullptr;
  static const bool out = is_terminal(stdout);
  static const bool error = is_terminal(stderr);
  if (no_color || !(stream == stdout ? out : error)) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(color), text);
}

std::string printable(std::string_view text) {
  std::string shown(text);
  for (char& letter : shown) {
    if (letter == '\t') letter = ' ';
    if ((static_cast<unsigned char>(letter) < ' ' && letter != '\n') || letter == '\x7f') letter = '?';
  }
  return shown;
}

void Progress::advance(std::string_view path) {
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + std::chrono::milliseconds(100);
  if (!is_terminal(stderr)) return;
  fmt::print(stderr, "\r\x1b[K[{}/{}] {}", done_, total_, printable(path.substr(path.rfind('/') + 1)));
  shown_ = true;
}

void Progress::clear() {
  if (shown_) fmt::print(stderr, "\r\x1b[K");
  shown_ = false;
}

}  // namespace codex::cli
