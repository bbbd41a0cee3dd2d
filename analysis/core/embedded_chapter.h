#pragma once

#include <string_view>
#include <vector>

#include "core/build.h"

namespace codex::core {

/// A chapter of our own, lowered, for a rewrite to add to a program.
struct EmbeddedChapter {
  /// The path counts from `analysis/`.
  explicit EmbeddedChapter(std::string_view path);

  const Definition& definition(std::string_view name) const;
  /// For a definition that is not generic. With no arguments it is a mention.
  Expr call(const Builder& build, std::string_view name, std::vector<Expr> arguments = {}) const;

  std::vector<DefinitionPtr> definitions;
  std::vector<check::TypeDeclaration> types;
};

}  // namespace codex::core
