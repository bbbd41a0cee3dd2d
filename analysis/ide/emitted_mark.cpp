#include "ide/emitted_mark.h"

#include <fmt/core.h>

#include "base/checksum.h"

namespace codex::ide {

std::string with_emitted_mark(std::string_view module) {
  return fmt::format("# Written by codex-lsp emit, which overwrites this file unless you edit it. {:08x}\n{}",
                     checksum_of(module), module);
}

bool is_as_emitted(const SourceText& file) {
  const std::string_view text = file.text();
  return text == with_emitted_mark(text.substr(text.find('\n') + 1));
}

roc::SiblingReader written_by_user(roc::SiblingReader files) {
  return [files = std::move(files)](const std::string& file_name) {
    const auto file = files(file_name);
    return is_as_emitted(*file) ? SourceText::faulty(SourceText::Fault::Missing, "does not exist") : file;
  };
}

}  // namespace codex::ide
