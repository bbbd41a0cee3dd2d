#include "lsp/cache_folder.h"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <mutex>
#include <unordered_map>

#include "base/paths.h"
#include "lsp/message.h"

namespace codex::lsp {
namespace {

/// With its final slash; empty if the environment names none.
std::string find_cache_folder() {
  const auto under = [](const char* variable, const char* rest) {
    const char* folder = std::getenv(variable);
    return folder != nullptr && *folder != '\0' ? normal_path(std::string(folder) + rest) + '/'
                                                : std::string();
  };
  for (const std::string& folder :
       {under("XDG_CACHE_HOME", "/codex-lsp"), under("LOCALAPPDATA", "/codex-lsp"),
        under("HOME", "/.cache/codex-lsp")}) {
    if (!folder.empty()) return folder;
  }
  return {};
}

const std::string& cache_folder() {
  static const std::string folder = find_cache_folder();
  return folder;
}

constexpr std::string_view kBuiltinFolder = "builtin-" CODEX_LSP_VERSION "/";

FileId write_under_cache(const std::string& relative, std::string_view text) {
  if (cache_folder().empty()) {
    throw RequestError{ErrorCode::RequestFailed, "There is no cache folder; set HOME or XDG_CACHE_HOME."};
  }
  const std::string path = cache_folder() + relative;
  std::error_code ignored;
  std::filesystem::create_directories(to_native(path).parent_path(), ignored);
  std::ofstream stream(to_native(path), std::ios::binary);
  if (!stream.write(text.data(), std::ssize(text)).flush()) {
    throw RequestError{ErrorCode::RequestFailed, "Cannot write " + path};
  }
  return FileId::of(path);
}

}  // namespace

FileId write_page(FileId source, std::string_view name, std::string_view text) {
  return write_under_cache(fmt::format("pages/{:016x}/{}", fingerprint_of(source.path()), name), text);
}

FileId copy_of_builtin(const db::Snapshot& snapshot, FileId builtin) {
  static std::mutex mutex;
  static std::unordered_map<FileId, FileId> copies;
  const std::lock_guard lock(mutex);
  FileId& copy = copies[builtin];
  std::error_code ignored;
  if (!copy || !std::filesystem::exists(to_native(copy.path()), ignored)) {
    copy =
        write_under_cache(std::string(kBuiltinFolder) + builtin.path().substr(FileId::kBuiltinPrefix.size()),
                          snapshot.text(builtin)->text());
  }
  return copy;
}

FileId original_of(FileId file) {
  if (!is_in_cache(file)) return file;
  const std::string relative = file.path().substr(cache_folder().size());
  if (!relative.starts_with(kBuiltinFolder)) return file;
  return FileId::of(std::string(FileId::kBuiltinPrefix) + relative.substr(kBuiltinFolder.size()));
}

bool is_in_cache(FileId file) { return !cache_folder().empty() && file.path().starts_with(cache_folder()); }

}  // namespace codex::lsp
