// The files that describe a workspace: each gets the same input.
#include "fuzz/fuzz.h"
#include "units/unit.h"

void codex::fuzz::try_input(const std::string& input) {
  db::Database database;
  // Such a path would leave the overlays for real folders.
  if (input.find("..") != std::string::npos) return;
  const auto add = [&](const std::string& path, const std::string& text) {
    const FileId file = FileId::of("/fuzz/checkout/" + path);
    database.set_overlay(file, text);
    return file;
  };
  for (const char* path :
       {"build/host/windows/quire-map.ps1", "build/compiler-order.txt", "apps/quires.tsv",
        "apps/codex.project", "codex/plugs/zig/build.ps1", "codex/plugs/wasm/page-lenses.ps1"}) {
    add(path, input);
  }
  const std::string chapter = "Chapter: Main\n  cites App chapter Part\n  cites Codex chapter Name\n";
  for (const char* path :
       {"codex/compiler/opening.codex", "codex/plugs/zig/ZigPlug.codex", "apps/Part.codex"}) {
    const FileId file = add(path, chapter);
    require(units::unit_for(database.snapshot(), file)->file(file) != nullptr, "a file is in its unit");
  }
}
