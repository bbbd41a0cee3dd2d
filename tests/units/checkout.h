#pragma once

#include <string>
#include <string_view>

#include "base/format.h"
#include "support/workspace.h"
#include "units/layout.h"

namespace codex::test {

/// `Chapter: NAME`, a cite for each `Quire Chapter` pair, and the body.
inline std::string chapter(std::string_view name, std::initializer_list<std::string_view> cites,
                           std::string_view body) {
  std::string text = fmt::format("Chapter: {}\n", name);
  for (const std::string_view cite : cites) {
    const size_t gap = cite.find(' ');
    text += fmt::format("  cites {} chapter{}\n", cite.substr(0, gap), cite.substr(gap));
  }
  return fmt::format("{}\n{}\n", text, body);
}

/// The names of the unit's files, in order, with a `*` after each built-in one.
inline std::string files_of(const units::Unit& unit) {
  std::string names;
  for (const auto& file : unit.files) {
    names += fmt::format("{}{}{}", names.empty() ? "" : " ", units::stem_of(file->file),
                         file->file.is_builtin() ? "*" : "");
  }
  return names;
}

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The least that makes a folder a Cobblestone checkout.
struct Checkout : Workspace {
  static constexpr std::string_view kMap = "build/host/windows/quire-map.ps1";

  Checkout() {
    write("codex/compiler/opening.codex", chapter("Opening", {}, "  compile : Integer = 1"));
    write(kMap,
          "# $QuireDirs = @{ 'Commented' = 'out' }\n"
          "$QuireDirs = @{\n"
          "    'Foreword' = 'codex\\foreword\\core'; 'App' = 'apps\\demo'  # the demo\n"
          "}\n"
          "$QuireDirs['Late'] = 'apps\\late'\n"
          "$QuireManifests = @{\n    'Codex' = 'build\\compiler-order.txt'\n}\n"
          "function Find-It { $dir = $QuireDirs[$quire]; throw \"no '$quire' in `\"$dir`\"\" }\n");
  }
};

}  // namespace codex::test
