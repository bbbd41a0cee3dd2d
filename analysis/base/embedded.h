#pragma once

#include <span>
#include <string>
#include <string_view>

namespace codex {

struct EmbeddedFile {
  std::string_view path;  ///< From `analysis/`, as in `roc/runtime/Mem.roc`.
  std::string_view text;
};

/// Every .codex and .roc file under `analysis/`, in path order.
std::span<const EmbeddedFile> embedded_files();

inline const EmbeddedFile* find_embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return &file;
  }
  return nullptr;
}

using FileMaker = const std::string& (*)();

/// Offers a built-in file that code writes. Call it while the program starts; it gives true.
bool offer_generated_file(std::string_view path, FileMaker make);
/// Null for any other path.
const std::string* find_generated(std::string_view path);

}  // namespace codex
