#pragma once

#include <doctest/doctest.h>

#include <string>

#include "base/codes.h"
#include "base/format.h"
#include "core/lower.h"
#include "roc/emit/emit.h"
#include "support/workspace.h"

namespace codex::test {

inline Workspace chapter(const std::string& definitions) {
  return Workspace("Chapter: Main\n\n" + definitions);
}

inline core::Program program_of(const Workspace& workspace) {
  return core::program(*workspace.unit(), Workspace::file());
}

inline core::Program sound_program_of(const Workspace& workspace) {
  INFO(workspace.report());
  REQUIRE_FALSE(has_errors(workspace.diagnostics()));
  return program_of(workspace);
}

inline roc::EmittedDefinition emitted(const Workspace& workspace, std::string_view name) {
  return roc::emit_definition(program_of(workspace), workspace.definition(name));
}

/// The Codex that a refusal sits on.
inline std::string text_under(const Workspace& workspace, const roc::Refusal& refusal) {
  const uint32_t item = workspace.unit()->find(refusal.site.item)->offset;
  return workspace.text().substr(item + refusal.site.span.begin, refusal.site.span.size());
}

}  // namespace codex::test
