#pragma once

#include <vector>

#include "syntax/parsed_file.h"
#include "units/scope.h"

namespace codex::units {

struct Quotations {
  /// The texts, in the file's tail, of the works that join the unit.
  std::vector<Span> works;
  /// At most one for each `quotes` line.
  std::vector<Problem> problems;
};

/// Holds each quotation to the file's `trusting` lines. Digests and signatures are taken at their word.
Quotations admit_quotations(const syntax::ParsedFile& file);

}  // namespace codex::units
