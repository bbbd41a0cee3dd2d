#include "lsp/uri.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace codex::lsp {
namespace {

constexpr std::string_view kFileScheme = "file:";

std::string decoded(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    unsigned char byte = 0;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : text[at];
    at += escaped ? 2 : 0;
  }
  return plain;
}

std::string encoded(std::string_view text, std::string_view also_kept) {
  std::string uri;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool kept = std::isalnum(byte) != 0 || also_kept.find(letter) != std::string_view::npos;
    uri += kept ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

bool has_scheme(std::string_view uri, std::string_view scheme) {
  return uri.size() >= scheme.size() &&
         std::equal(scheme.begin(), scheme.end(), uri.begin(),
                    [](char a, char b) { return a == std::tolower(static_cast<unsigned char>(b)); });
}

/// `/c:/a` is `C:/a` on Windows. Elsewhere it is an odd folder, which must still have one spelling.
std::string with_drive(std::string path) {
  if (path.size() < 3 || path[0] != '/' || path[2] != ':') return path;
#ifdef _WIN32
  return path.substr(1);
#else
  path[1] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[1])));
  return path;
#endif
}

}  // namespace

FileId file_of_uri(std::string_view uri) {
  const std::string_view builtin_scheme = FileId::kBuiltinPrefix.substr(0, FileId::kBuiltinPrefix.size() - 1);
  if (has_scheme(uri, builtin_scheme)) {
    uri.remove_prefix(std::min(uri.size(), uri.find_first_not_of('/', builtin_scheme.size())));
    return FileId::of(std::string(FileId::kBuiltinPrefix) + decoded(uri));
  }
  if (!has_scheme(uri, kFileScheme)) return FileId::of("/codex-unsaved/" + encoded(decoded(uri), "-."));

  uri.remove_prefix(kFileScheme.size());
  for (const std::string_view this_host : {"///", "//localhost/"}) {
    if (uri.starts_with(this_host)) uri.remove_prefix(this_host.size() - 1);
  }
  return FileId::of(with_drive(decoded(uri)));
}

std::string uri_of_file(FileId file) {
  const std::string& path = file.path();
  const std::string rest = encoded(path, "-._~/:");
  if (file.is_builtin()) return rest;
  if (path.starts_with("//")) return "file:" + rest;
  return (path.starts_with('/') ? "file://" : "file:///") + rest;
}

}  // namespace codex::lsp
