#pragma once

#include <string>
#include <vector>

#include "base/span.h"

namespace codex {

/// Declared row by row in base/codes.def; base/codes.h has the enumerators and each code's severity.
enum class Code : uint16_t;

enum class Severity : uint8_t { Error, Warning, Info, Hint };

struct Related {
  Site site;
  std::string message;

  bool operator==(const Related&) const = default;
};

struct Edit {
  Site site;
  std::string text;

  bool operator==(const Edit&) const = default;
};

/// A quick fix, made by the code that knows what went wrong.
struct Fix {
  std::string title;
  std::vector<Edit> edits;

  bool operator==(const Fix&) const = default;
};

struct Diagnostic {
  Code code;
  Site site;
  std::string message;  ///< Plain text, with the user's words in backquotes.
  std::vector<Related> related = {};
  std::vector<Fix> fixes = {};

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace codex
