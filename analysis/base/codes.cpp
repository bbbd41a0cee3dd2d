#include "base/codes.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace codex {
namespace {

constexpr CodeInfo kCodes[] = {
#define RAISED(name, id, severity, title, meaning, advice) \
  {Code::name, id, Severity::severity, true, title, meaning, advice},
#define UNRAISED(name, id, severity, title, why) {Code::name, id, Severity::severity, false, title, why, ""},
#include "base/codes.def"
#undef RAISED
#undef UNRAISED
};

}  // namespace

std::span<const CodeInfo> all_codes() { return kCodes; }

const CodeInfo& info_of(Code code) { return kCodes[static_cast<size_t>(code)]; }

std::optional<Code> find_code(std::string_view id) {
  constexpr size_t kDigits = 4;
  std::string wanted;
  for (const char c : id) wanted += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (wanted.size() <= kDigits) wanted = "CDX" + std::string(kDigits - wanted.size(), '0') + wanted;
  for (const CodeInfo& row : kCodes) {
    if (row.id == wanted) return row.code;
  }
  return std::nullopt;
}

std::string_view name_of(Severity severity) {
  constexpr std::string_view kNames[] = {"error", "warning", "info", "hint"};
  return kNames[static_cast<size_t>(severity)];
}

bool has_errors(const Diagnostics& diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& found) { return severity_of(found.code) == Severity::Error; });
}

}  // namespace codex
