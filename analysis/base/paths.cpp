#include "base/paths.h"

#include <cctype>

namespace codex {

std::filesystem::path to_native(std::string_view path) {
#ifdef _WIN32
  return std::u8string(path.begin(), path.end());
#else
  return path;
#endif
}

std::string from_native(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
#else
  return path.generic_string();
#endif
}

std::string normal_path(std::string_view path) {
  std::error_code error;
  std::filesystem::path absolute = std::filesystem::absolute(to_native(path), error).lexically_normal();
  if (error) return std::string(path);
  if (!absolute.has_filename()) absolute = absolute.parent_path();
  std::string text = from_native(absolute);
  if (text.size() > 1 && text[1] == ':' && absolute.has_root_name()) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  }
  return text;
}

}  // namespace codex
