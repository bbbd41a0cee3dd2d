#include "base/codes.h"
#include "base/format.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/console.h"
#include "roc/refusal_kinds.h"

namespace codex::cli {
namespace {

std::string wrapped(std::string_view text) {
  constexpr size_t kWidth = 80;
  std::string lines;
  while (text.size() > kWidth) {
    const size_t space = text.rfind(' ', kWidth);
    if (space == std::string_view::npos) break;
    lines += fmt::format("{}\n", text.substr(0, space));
    text.remove_prefix(space + 1);
  }
  return lines += text;
}

void print_entry(const std::string& heading, std::string_view meaning, std::string_view advice) {
  fmt::print("{}\n\n{}\n\n{}\n", painted(stdout, Color::Bold, heading), wrapped(meaning), wrapped(advice));
}

/// docs/diagnostics.md.
void print_manual() {
  fmt::print(
      "# Diagnostics\n\n"
      "`codex-lsp explain CODE` prints one entry of this page, and `codex-lsp explain all > "
      "docs/diagnostics.md`\n"
      "writes the page. `CDX` codes are Cobblestone's, with its severities; `LSP` codes are our own.\n"
      "[Checking](checking.md) says how the harder rules decide.\n\n"
      "## Raised by the checker\n\n| Code | Severity | Title | Meaning | What to do "
      "|\n|---|---|---|---|---|\n");
  for (const CodeInfo& row : all_codes()) {
    if (!row.raised) continue;
    fmt::print("| {} | {} | {} | {} | {} |\n", row.id, name_of(row.severity), row.title, row.meaning,
               row.advice);
  }
  fmt::print(
      "\n## Refusals\n\nValid Codex that is not written as Roc.\n\n"
      "| Code | Title | Meaning | What to do |\n|---|---|---|---|\n");
  for (const roc::RefusalKind* kind : roc::refusal_kinds()) {
    fmt::print("| {} | {} | {} | {} |\n", kind->code, kind->title, kind->explanation, kind->way_around);
  }
  fmt::print("\n## Cobblestone's codes that are not raised\n\n| Code | Title | Why not |\n|---|---|---|\n");
  for (const CodeInfo& row : all_codes()) {
    if (!row.raised) fmt::print("| {} | {} | {} |\n", row.id, row.title, row.meaning);
  }
}

}  // namespace

Exit explain_command(const Options& options) {
  if (options.code == "all") {
    print_manual();
  } else if (const std::optional<Code> code = find_code(options.code)) {
    const CodeInfo& row = info_of(*code);
    print_entry(fmt::format("{} ({}): {}", row.id, name_of(row.severity), row.title), row.meaning,
                row.raised ? row.advice : "codex-lsp does not raise this code.");
  } else if (const roc::RefusalKind* kind = roc::find_refusal_kind(options.code)) {
    print_entry(fmt::format("{} (refusal): {}", kind->code, kind->title), kind->explanation,
                kind->way_around);
  } else {
    throw Failure{Exit::Usage, fmt::format("`{}` is no code. Codes look like CDX2031 or roc/no-door; "
                                           "`codex-lsp explain all` lists them",
                                           options.code)};
  }
  return Exit::Done;
}

}  // namespace codex::cli
