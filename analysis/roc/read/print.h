#pragma once

#include <string>
#include <vector>

#include "roc/read/program.h"

namespace codex::roc::read {

/// One resolved unit.
std::string print_unit(const Program& program);
std::string print_definition(const Program& program, const Definition& definition);
/// What follows the `=` of a definition, with the space or line break before it.
std::string print_body(const Program& program, const Definition& definition);

std::string print_signature(const Program& program, const Definition& definition);
std::string print_declaration(const Program& program, const Declaration& declared);

std::string joined(const std::vector<std::string>& texts, std::string_view separator);
/// Codex's tuples have five elements at most, so the fifth holds the rest.
std::string tuple_of(std::vector<std::string> elements);

}  // namespace codex::roc::read
