#include "lsp/cli/failing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/codes.h"

namespace codex::cli {
namespace {

constexpr const char* kUnmet = "failing";

/// The code of a line such as `3010` or `CDX2031@25:5`.
std::string listed_code(std::string_view line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  const std::string_view written = line.substr(0, line.find_first_of("@# \t"));
  const std::optional<Code> code = find_code(written);
  return std::string(code ? id_of(*code) : written);
}

}  // namespace

FileId sidecar_of(FileId file) {
  return FileId::of(file.path().substr(0, file.path().rfind('.')) + ".failing");
}

std::optional<std::vector<ide::Finding>> unmet_expectations(const db::Snapshot& snapshot, FileId file,
                                                            const std::vector<ide::Finding>& raised) {
  const FileId sidecar = sidecar_of(file);
  if (!snapshot.exists(sidecar)) return {};
  const auto list = snapshot.text(sidecar);
  std::vector<ide::Finding> unmet;
  if (list->fault() != SourceText::Fault::None) {
    unmet.push_back({{sidecar, {}}, Severity::Error, kUnmet, "This list of codes " + list->cause() + "."});
    return unmet;
  }

  bool lists_any = false;
  for (uint32_t line = 0; line < list->line_count(); ++line) {
    const std::string code = listed_code(list->slice(list->line_span(line)));
    if (code.empty()) continue;
    lists_any = true;
    if (const std::optional<Code> known = find_code(code); known && !info_of(*known).raised) continue;
    if (std::any_of(raised.begin(), raised.end(), [&](const auto& finding) { return finding.code == code; }))
      continue;
    unmet.push_back({{file, {}},
                     Severity::Error,
                     kUnmet,
                     fmt::format("This file should raise {}, and does not.", code),
                     {{{sidecar, list->line_span(line)}, "listed here"}}});
  }
  const auto is_error = [](const ide::Finding& finding) { return finding.severity == Severity::Error; };
  if (!lists_any && std::none_of(raised.begin(), raised.end(), is_error)) {
    unmet.push_back(
        {{file, {}}, Severity::Error, kUnmet, "This file has a `.failing` sidecar, and no error."});
  }
  return unmet;
}

}  // namespace codex::cli
