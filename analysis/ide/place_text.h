#pragma once

#include <string>

#include "db/snapshot.h"

namespace codex::ide {

/// `Canvas.codex:11`
inline std::string place_text(const db::Snapshot& snapshot, const Location& location) {
  const std::string& path = location.file.path();
  const uint32_t line = snapshot.text(location.file)->line_of(location.span.begin) + 1;
  return path.substr(path.rfind('/') + 1) + ':' + std::to_string(line);
}

}  // namespace codex::ide
