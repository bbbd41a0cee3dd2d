#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/diagnostic.h"

namespace codex {

enum class Code : uint16_t {
#define RAISED(name, ...) name,
#define UNRAISED(name, ...) name,
#include "base/codes.def"
#undef RAISED
#undef UNRAISED
};

/// One row of base/codes.def.
struct CodeInfo {
  Code code;
  std::string_view id;  ///< As users see it: "CDX2031".
  Severity severity;
  bool raised;
  std::string_view title;
  std::string_view meaning;  ///< For a code that is not raised, why not.
  std::string_view advice;
};

std::span<const CodeInfo> all_codes();
const CodeInfo& info_of(Code code);
inline std::string_view id_of(Code code) { return info_of(code).id; }
inline Severity severity_of(Code code) { return info_of(code).severity; }

/// Takes "CDX2031" in either case, or the bare number as `.failing` sidecars write it.
std::optional<Code> find_code(std::string_view id);

/// "error", "warning", "info" or "hint".
std::string_view name_of(Severity severity);

bool has_errors(const Diagnostics& diagnostics);

}  // namespace codex
