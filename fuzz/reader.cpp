// The Roc reader. The input is `main.roc`, beside the runtime's modules.
#include "base/embedded.h"
#include "fuzz/fuzz.h"
#include "roc/read/read_back.h"

void codex::fuzz::try_input(const std::string& input) {
  const auto text_of = [&](const std::string& file_name) {
    if (file_name == "main.roc") return SourceText::from_bytes(input);
    const EmbeddedFile* runtime = find_embedded("roc/runtime/" + file_name);
    return runtime != nullptr ? SourceText::from_bytes(std::string(runtime->text))
                              : SourceText::faulty(SourceText::Fault::Missing, "does not exist");
  };
  const roc::ReadBack back = roc::read_back("main.roc", text_of);
  require(back.fault.has_value() == back.codex.empty(), "there is either Codex or a fault");
  if (!back.fault) return;
  require(back.fault->line <= text_of(back.fault->file_name)->line_count(), "a fault lies in its file");
}
