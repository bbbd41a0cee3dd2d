#pragma once

#include <span>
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

}  // namespace codex
